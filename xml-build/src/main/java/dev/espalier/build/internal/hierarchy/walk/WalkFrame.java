package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.internal.text.Messages;
import org.jspecify.annotations.Nullable;

/** An element that the walk has started and not yet ended. */
final class WalkFrame {

    final @Nullable WalkFrame parent;
    final PendingRow row;

    /** Where the element occurs, and what it can hold: the same, unless it is a row's own element. */
    final ElementPlan use;

    final ElementPlan content;
    /** How many elements the walk has open, with this one. */
    final int depth;

    int variant;

    /** Whether its children must be there as often as the schema says. */
    boolean checked;

    /** The index of the first element below it that is still to be looked at. */
    int next;

    /** Which of the content's bounded children have occurred, of those that can only once, and how often the others have. */
    private long seen;

    private int @Nullable [] counts;

    /** How many of the required ones have occurred often enough. */
    int satisfied;

    /** How many of the bounds, from the first on, are known to be kept. */
    private int settled;

    @Nullable
    NotedOrder order;

    WalkFrame(@Nullable WalkFrame parent, PendingRow row, ElementPlan use, ElementPlan content) {
        this.parent = parent;
        this.row = row;
        this.use = use;
        this.content = content;
        this.depth = parent == null ? 1 : parent.depth + 1;
        this.next = content.index + 1;
    }

    /** Counts a child, unless there would be too many or the type has no such child, and returns whether it did. */
    boolean count(ElementPlan child) {
        if (isForeign(child)) {
            return false;
        }
        if (child.onlyBit != 0) {
            seen |= child.onlyBit;
            satisfied += child.min == 1 ? 1 : 0;
        } else if (child.counter != ElementPlan.UNCOUNTED) {
            counts = counts == null ? new int[content.bounds.length] : counts;
            int count = counts[child.counter] + 1;
            if (count > child.max && checked) {
                return false;
            }
            counts[child.counter] = count;
            satisfied += count == child.min ? 1 : 0;
        }
        return true;
    }

    private boolean isForeign(ElementPlan child) {
        return child.inSomeVariants && !child.variants.get(variant);
    }

    /** Says why a child was not counted. */
    DataException refusal(ElementPlan child) {
        return isForeign(child)
                ? XsiTypes.lacks(child.slot.label(), child.slot.child().variants(), content.slot.node())
                : new DataException("The schema allows this element at most " + times(child.max)
                        + " in its parent. Remove the row, or link it to another parent.");
    }

    /** Returns the next child that has occurred too seldom and cannot come from an index on, or -1. */
    int nextLacking(int index) {
        ElementPlan.Bound[] bounds = content.bounds;
        for (; checked && settled < bounds.length && bounds[settled].due() <= index; settled++) {

            if (countOf(settled) < bounds[settled].min() && bounds[settled].appliesTo(variant)) {
                return settled++;
            }
        }
        return -1;
    }

    private int countOf(int bound) {
        return (bound < Long.SIZE && (seen & 1L << bound) != 0) ? 1 : counts == null ? 0 : counts[bound];
    }

    DataException tooSeldom(int bound) {
        int min = content.bounds[bound].min();
        return new DataException(
                min == 1
                        ? "This element is required, but no cell or row gives it."
                        : "The schema needs this element at least " + times(min) + ", found " + countOf(bound) + ".");
    }

    private static String times(int count) {
        return count == 1 ? "once" : Messages.count(count) + " times";
    }
}
