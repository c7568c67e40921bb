package dev.espalier.internal.validation;

import com.sun.xml.xsom.XSModelGroup;
import com.sun.xml.xsom.XSParticle;
import com.sun.xml.xsom.XSTerm;
import com.sun.xml.xsom.XSWildcard;
import dev.espalier.internal.xsd.CompiledXsd;
import dev.espalier.internal.xsd.TypeHierarchy;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Counts the children of one element against a content model that has a large {@code maxOccurs}. The JDK's validator
 * makes a state for each occurrence, and refuses more than a few thousand, so it is told that these are unbounded.
 */
final class LargeBounds {
    private static final long UNBOUNDED = Long.MAX_VALUE;

    /**
     * An element or a wildcard, which takes some names, or else a group of parts.
     *
     * @param min is 0 for a group that can be empty
     * @param isLarge whether it, or a part of it, has a bound that the JDK is not told of
     */
    record Particle(
            long min,
            long max,
            @Nullable Predicate<QName> takes,
            boolean isChoice,
            List<Particle> parts,
            boolean isLarge) {
        static Particle of(XSParticle particle, TypeHierarchy types) {
            XSTerm term = particle.getTerm();
            long min = boundOf(particle.getMinOccurs());
            long max = boundOf(particle.getMaxOccurs());
            boolean isLarge = max != UNBOUNDED && CompiledXsd.isTooLarge((double) max, min == max, term.isWildcard());
            if (term.isElementDecl()) {
                Set<QName> names = types.substitutes(term.asElementDecl()).stream()
                        .map(TypeHierarchy::nameOf)
                        .collect(Collectors.toSet());
                return new Particle(min, max, names::contains, false, List.of(), isLarge);
            } else if (term.isWildcard()) {
                XSWildcard any = term.asWildcard();
                return new Particle(
                        min, max, name -> any.acceptsNamespace(name.getNamespaceURI()), false, List.of(), isLarge);
            }
            XSModelGroup group = TypeHierarchy.groupOf(term);
            List<Particle> parts =
                    Stream.of(group.getChildren()).map(part -> of(part, types)).toList();
            boolean isChoice = group.getCompositor() == XSModelGroup.CHOICE;
            long optional = parts.stream().filter(part -> part.min == 0).count();
            return new Particle(
                    optional == parts.size() || (isChoice && optional > 0) ? 0 : min,
                    max,
                    null,
                    isChoice,
                    parts,
                    isLarge || parts.stream().anyMatch(Particle::isLarge));
        }

        private static long boundOf(BigInteger bound) {
            return bound.signum() < 0 || bound.bitLength() >= Long.SIZE ? UNBOUNDED : bound.longValue();
        }
    }

    /** What is still to come: a particle between so many times, and then the rest. */
    private static final class Rest {
        static final Rest END = new Rest(new Particle(0, 0, null, false, List.of(), false), 0, 0, null);

        final Particle particle;
        final long min;
        final long max;
        final Rest next;

        Rest(Particle particle, long min, long max, @Nullable Rest next) {
            this.particle = particle;
            this.min = min;
            this.max = max;
            this.next = next == null ? this : next;
        }

        Rest after(Particle first) {
            return new Rest(first, first.min, first.max, this);
        }

        Rest onceLess() {
            return max == 1 ? next : new Rest(particle, Math.max(0, min - 1), max == UNBOUNDED ? max : max - 1, next);
        }

        /** Returns true only if it allows all that another does. */
        @SuppressWarnings("ReferenceEquality") // Equal particles can stand at different places.
        boolean covers(Rest other) {
            Rest own = this;
            Rest theirs = other;
            while (own != theirs && own != END) {
                if (own.particle == theirs.particle && own.min <= theirs.min && own.max >= theirs.max) {
                    theirs = theirs.next;
                } else if (own.min > 0) {
                    return false;
                }
                own = own.next;
            }
            return own == theirs;
        }

        boolean mayEnd() {
            Rest at = this;
            while (at != END && at.min == 0) {
                at = at.next;
            }
            return at == END;
        }
    }

    /** Where bounds are nested, the children so far can be counted in several ways. None is left after a fault. */
    private List<Rest> ways;

    LargeBounds(Particle content) {
        ways = List.of(Rest.END.after(content));
    }

    /** Counts a child, and returns whether it is the first that has no place. */
    boolean refuses(QName child) {
        List<Rest> before = ways;
        ways = new ArrayList<>(2);
        before.forEach(way -> take(child, way, Rest.END));
        return ways.isEmpty() && !before.isEmpty();
    }

    /** Returns whether the children have their places, but more are needed. */
    boolean isIncomplete() {
        return !ways.isEmpty() && ways.stream().noneMatch(Rest::mayEnd);
    }

    /** Stops counting, because the children have a fault that is known already. */
    void giveUp() {
        ways = List.of();
    }

    private void take(QName child, Rest from, Rest until) {
        for (Rest at = from; at != until; at = at.next) {
            if (at.max > 0) {
                enter(child, at.particle, at.onceLess());
            }
            if (at.min > 0) {
                return;
            }
        }
    }

    private void enter(QName child, Particle particle, Rest rest) {
        if (particle.takes != null) {
            if (particle.takes.test(child) && ways.stream().noneMatch(way -> way.covers(rest))) {
                ways.removeIf(rest::covers);
                ways.add(rest);
            }
        } else if (particle.isChoice) {
            particle.parts.forEach(part -> take(child, rest.after(part), rest));
        } else {
            Rest whole = rest;
            for (int part = particle.parts.size() - 1; part >= 0; part--) {
                whole = whole.after(particle.parts.get(part));
            }
            take(child, whole, rest);
        }
    }
}
