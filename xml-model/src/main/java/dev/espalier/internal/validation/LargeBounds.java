package dev.espalier.internal.validation;

import com.sun.xml.xsom.XSModelGroup;
import com.sun.xml.xsom.XSParticle;
import com.sun.xml.xsom.XSTerm;
import com.sun.xml.xsom.XSWildcard;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xsd.CompiledXsd;
import dev.espalier.internal.xsd.TypeHierarchy;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;

/**
 * Counts the children of one element against each large {@code maxOccurs}. The JDK's validator makes a state for each
 * occurrence, and refuses more than a few thousand, so it is told that these are unbounded.
 */
final class LargeBounds {
    /** An element or wildcard, which has the index of its counter, or else a group of parts. */
    private record Particle(long max, int counter, boolean choice, List<Particle> parts) {
        /** Returns how often this must be repeated, at the least, to take so many of each child. */
        long repeats(long[] counts) {
            long needed = counter >= 0 ? counts[counter] : 0;
            for (Particle part : parts) {
                needed = choice ? needed + part.repeats(counts) : Math.max(needed, part.repeats(counts));
            }
            return needed == 0 ? 0 : (needed - 1) / max + 1;
        }
    }

    /** The content model of a type. */
    static final class Model {
        static final Model NONE = new Model();

        private final List<Predicate<QName>> leaves = new ArrayList<>();
        private final List<Particle> top = new ArrayList<>();
        private long smallestBound = Long.MAX_VALUE;

        static Model of(XSParticle content, TypeHierarchy types) {
            Model model = new Model();
            model.top.add(model.add(content, types));
            return model;
        }

        private Particle add(XSParticle particle, TypeHierarchy types) {
            BigInteger bound = particle.getMaxOccurs();
            long max = bound.signum() < 0 || bound.bitLength() >= Long.SIZE ? Long.MAX_VALUE : bound.longValue();
            XSTerm term = particle.getTerm();
            if (max == 0) {
                return new Particle(1, -1, false, List.of());
            } else if (CompiledXsd.isTooLarge((double) max, bound.equals(particle.getMinOccurs()), term.isWildcard())) {
                smallestBound = Math.min(smallestBound, max);
            }
            if (term.isElementDecl()) {
                Set<QName> names = types.substitutes(term.asElementDecl()).stream()
                        .map(TypeHierarchy::nameOf)
                        .collect(Collectors.toSet());
                leaves.add(names::contains);
            } else if (term.isWildcard()) {
                XSWildcard wildcard = term.asWildcard();
                leaves.add(name -> wildcard.acceptsNamespace(name.getNamespaceURI()));
            } else {
                XSModelGroup group = TypeHierarchy.groupOf(term);
                List<Particle> parts = new ArrayList<>();
                group.forEach(part -> parts.add(add(part, types)));
                return new Particle(max, -1, group.getCompositor() == XSModelGroup.CHOICE, parts);
            }
            return new Particle(max, leaves.size() - 1, false, List.of());
        }

        /** Returns the counter of the one particle that takes a name. If several do, only the order could tell which. */
        private int counterOf(QName name) {
            int found = -1;
            for (int i = 0; i < leaves.size(); i++) {
                if (leaves.get(i).test(name)) {
                    if (found >= 0) {
                        return -1;
                    }
                    found = i;
                }
            }
            return found;
        }
    }

    private final long[] counts;
    private long children;
    private boolean passed;

    private LargeBounds(Model model) {
        this.counts = new long[model.leaves.size()];
    }

    /** Counts a child, and reports the first that is one too many. */
    static void count(OpenElement child, OpenElement parent, FaultList faults) {
        Model model = parent.declaration().model;
        int counter = model.smallestBound == Long.MAX_VALUE ? -1 : model.counterOf(child.tag.name());
        if (counter < 0) {
            return;
        }
        LargeBounds bounds = parent.bounds != null ? parent.bounds : new LargeBounds(model);
        parent.bounds = bounds;
        bounds.counts[counter]++;
        if (++bounds.children > model.smallestBound
                && !bounds.passed
                && model.top.get(0).repeats(bounds.counts) > 1) {
            bounds.passed = true;
            faults.add(
                    child.locate(""),
                    "This is '" + child.tag.name().getLocalPart() + "' number " + Messages.count(bounds.counts[counter])
                            + " in its parent, which is more than a maxOccurs allows. (cvc-particle)");
        }
    }
}
