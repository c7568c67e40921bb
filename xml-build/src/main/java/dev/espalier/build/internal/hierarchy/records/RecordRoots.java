package dev.espalier.build.internal.hierarchy.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.ValidationException;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.DocumentRoots;
import dev.espalier.build.internal.hierarchy.walk.DraftWalk;
import dev.espalier.build.internal.hierarchy.walk.ElementDraft;
import dev.espalier.build.internal.hierarchy.walk.OutputSyntax;
import java.util.Iterator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes objects as they come, with one in hand at a time. Neighbours share their ancestors as far down as they agree on
 * them, and as the schema lets elements repeat. Not thread-safe.
 */
public final class RecordRoots implements DocumentRoots {
    private static final int ENDED = -1;

    private final BuildPlan plan;
    private final Iterator<?> objects;
    private final Function<Class<?>, RecordLayout> layouts;
    private final ReadLimits limits;
    private final boolean checks;
    private @Nullable RecordLayout layout;

    /** The object in hand: its number, its values, and the first level at which it needs a new element. */
    private long number;

    private @Nullable Object[] values = {};
    private int freshLevel;

    /** Whether the object in hand has got its element. */
    private boolean placed = true;

    private long roots;

    public RecordRoots(
            BuildPlan plan,
            Iterator<?> objects,
            Function<Class<?>, RecordLayout> layouts,
            ReadLimits limits,
            boolean checks) {
        this.plan = plan;
        this.objects = objects;
        this.layouts = layouts;
        this.limits = limits;
        this.checks = checks;
    }

    /** Returns the level at which the next object to be placed needs a new element, or {@link #ENDED}. */
    private int freshLevel() {
        if (placed) {
            placed = false;
            freshLevel = objects.hasNext() ? take(objects.next()) : ENDED;
        }
        return freshLevel;
    }

    private int take(@Nullable Object object) {
        RecordLayout known = layout != null || object == null ? layout : layouts.apply(object.getClass());
        if (known == null || object == null || !known.type.isInstance(object)) {
            throw new SchemaException("Documents are built from objects of one class, none of them null.");
        }
        layout = known;
        @Nullable Object[] before = values;
        number++;
        values = known.splitter.split(object);
        return number == 1 ? 0 : known.firstFreshLevel(values, before);
    }

    @Override
    public long count() {
        return Math.max(roots, freshLevel() == ENDED ? 0 : 1);
    }

    @Override
    public @Nullable Root next() {
        if (freshLevel() == ENDED) {
            return null;
        }
        roots++;
        return new Root(this::writeRoot, null, null);
    }

    @Override
    public void writeAll(OutputSyntax out) {
        while (next() != null) {
            writeRoot(out);
        }
    }

    private void writeRoot(OutputSyntax out) {
        DraftWalk walk = new DraftWalk(plan, out, limits, checks);
        var unused = out.validatorFor(attribute -> Location.of("Record " + number));
        try {
            walk.write(fill(ElementDraft.root(plan), 0, walk));
        } catch (ValidationException located) {
            throw located;
        } catch (DataException e) {
            throw new DataException(null, "Record " + number + ", at " + walk.path() + ": " + e.reason(), e.getCause());
        }
    }

    /** Gives the new element at some level what the object in hand has for it, and the elements below it as they come. */
    private ElementDraft fill(ElementDraft element, int level, DraftWalk walk) {
        RecordLayout known = requireNonNull(layout);
        for (MemberWriter member : known.membersByLevel.get(level)) {
            member.draft(element, values[member.index], walk);
        }
        if (level == known.hops.length) {
            placed = true;
            return element;
        }
        freshLevel = level + 1;
        DraftPath.Hop hop = known.hops[level];
        Iterator<ElementDraft> below = new Iterator<>() {
            @Override
            public boolean hasNext() {
                return freshLevel() == level + 1;
            }

            @Override
            public ElementDraft next() {
                return fill(hop.mark(element.newChild(hop.index()), walk), level + 1, walk);
            }
        };
        element.addRun(hop.index(), below);
        return element;
    }

    @Override
    public void close() {}
}
