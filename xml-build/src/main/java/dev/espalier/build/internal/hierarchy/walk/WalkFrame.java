package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.internal.text.Messages;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An element that the walk has started and not yet ended. */
final class WalkFrame {
    private static final int[] NO_COUNTS = {};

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

    /** How often each of the content's bounded children has occurred. */
    final int[] counts;

    /** How many of the required ones have occurred often enough. */
    int satisfied;

    /** How many of the bounds, from the first on, are known to be kept. */
    private int settled;

    /** The order that the row's shape gives, and how far it has been followed. */
    @Nullable
    List<ShapeNotes.Turn> order;

    int turn;

    /** The child that the order gave last. */
    @Nullable
    ElementPlan last;

    /** The text that the order cuts into runs, and its cell unless it is only white space. */
    String runs = "";

    @Nullable
    ValueColumn runsCell;

    /** The run that was written last, and whether it must come again because a row has been written since. */
    int runStart;

    int runEnd;
    boolean owesRun;

    WalkFrame(@Nullable WalkFrame parent, PendingRow row, ElementPlan use, ElementPlan content) {
        this.parent = parent;
        this.row = row;
        this.use = use;
        this.content = content;
        this.depth = parent == null ? 1 : parent.depth + 1;
        this.next = content.index + 1;
        this.counts = content.bounds.length == 0 ? NO_COUNTS : new int[content.bounds.length];
    }

    /** Counts a child, unless there would be too many or the type has no such child, and returns whether it did. */
    boolean count(ElementPlan child) {
        if (isForeign(child)) {
            return false;
        }
        if (child.counter != ElementPlan.UNCOUNTED) {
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

            if (counts[settled] < bounds[settled].min() && bounds[settled].appliesTo(variant)) {
                return settled++;
            }
        }
        return -1;
    }

    DataException tooSeldom(int bound) {
        int min = content.bounds[bound].min();
        return new DataException(
                min == 1
                        ? "This element is required, but no cell or row gives it."
                        : "The schema needs this element at least " + times(min) + ", found " + counts[bound] + ".");
    }

    private static String times(int count) {
        return count == 1 ? "once" : Messages.count(count) + " times";
    }
}
