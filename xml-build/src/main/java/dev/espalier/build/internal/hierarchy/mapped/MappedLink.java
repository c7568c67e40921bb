package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.internal.path.MemberPath;
import java.util.Objects;

/**
 * How the rows of a table hang below those of another, or of the same one in a tree.
 *
 * @param number starts the keys that the rows are filed under
 * @param target where their elements go
 */
record MappedLink(int number, MappedTable parent, MappedTable child, MemberPath target, SectionSpec.Keys on) {
    boolean isRecursive() {
        return parent.equals(child);
    }

    /** Returns whether the children are made of the parents' own rows, as from a denormalized table. */
    boolean sharesRows() {
        return on.own().isEmpty() && Objects.equals(child.section.table(), parent.section.table());
    }

    /** Returns where the children occur in the parent's template. */
    ElementPlan placeIn(BuildPlan buildPlan) {
        return buildPlan.templates().get(parent.index).places().stream()
                .filter(place -> place.slot().group() == child.index)
                .findFirst()
                .orElseThrow();
    }
}
