package dev.espalier.build.internal.walk;

import dev.espalier.DataException;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.text.Messages;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open element. One object serves a depth. */
final class Frame {
    OpenRow row;

    /** Where the element occurs, and what it can hold: the same, unless it is a row's own element. */
    Element use;

    Element content;
    int variant;

    /** Whether its children must be there as often as the schema says. */
    boolean checked;

    /** The index of the first element below it that is still to be looked at. */
    int next;

    /** How often each of the content's bounded children has occurred. */
    int[] counts = {};

    /** How many of those are known to have occurred often enough. */
    private int settled;

    /** The place of the child row that was written last. */
    @Nullable
    Element lastPlace;

    /** The order that the row's shape gives, and how far it has been followed. */
    @Nullable
    List<Notes.Turn> order;

    int turn;

    /** The text that the order cuts into runs, and how much of it is written. */
    @Nullable
    Cell runs;

    int written;

    Frame(OpenRow row) {
        this.row = row;
        this.use = row.place();
        this.content = use;
    }

    void open(OpenRow openRow, Element openUse, Element openContent) {
        row = openRow;
        use = openUse;
        content = openContent;
        variant = 0;
        settled = 0;
        next = content.index + 1;
        lastPlace = null;
        order = null;
        if (counts.length < content.bounds.length) {
            counts = new int[content.bounds.length];
        }
        Arrays.fill(counts, 0, content.bounds.length, 0);
    }

    /** Counts a child, and fails if there are too many or the type has no such child. */
    void count(Element child) {
        Child declared = child.slot.child();
        if (child.inSomeVariants && !Node.includes(declared.variants(), variant)) {
            throw Variants.lacks(child.slot.label(), declared.variants(), content.slot.node());
        }
        if (child.counter != Element.UNCOUNTED && ++counts[child.counter] > child.max && checked) {
            throw new DataException("The schema allows this element at most "
                    + times(declared.occurs().max()) + " in its parent. Remove the row, or link it to another parent.");
        }
    }

    /** Returns the first child that has occurred too seldom and cannot come from an index on, or -1. */
    int firstLacking(int index) {
        Element.Bound[] bounds = content.bounds;
        for (; checked && settled < bounds.length && bounds[settled].due() <= index; settled++) {
            Child child = bounds[settled].child();
            if (counts[settled] < bounds[settled].min() && Node.includes(child.variants(), variant)) {
                return settled;
            }
        }
        return -1;
    }

    DataException tooSeldom(int bound) {
        int min = content.bounds[bound].child().occurs().min();
        return new DataException(
                min == 1
                        ? "This element is required, but no cell or row gives it."
                        : "The schema needs this element at least " + times(min) + ", found " + counts[bound] + ".");
    }

    private static String times(int count) {
        return count == 1 ? "once" : Messages.count(count) + " times";
    }
}
