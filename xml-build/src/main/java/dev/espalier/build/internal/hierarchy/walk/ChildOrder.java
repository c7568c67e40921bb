package dev.espalier.build.internal.hierarchy.walk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a {@link RowWalk} writes the child rows of a row.
 *
 * @param id the row's key
 * @param bandsAlternate whether siblings of different names can be written in turn, as XML can and JSON cannot
 */
public record ChildOrder(long id, @Nullable ShapeNotes notes, boolean bandsAlternate) {

    /** Returns whether a child row is surely written before one with a higher key. Both are given by place and key. */
    public boolean keeps(ElementPlan first, long firstKey, ElementPlan second, long secondKey) {
        ElementPlan fork = first.ancestorOf(second);
        List<ShapeNotes.Turn> order = notes == null ? null : notes.about(fork).order;
        if (order == null) {
            return bandsAlternate ? first.bandStart <= second.bandStart : first.index <= second.index;
        }
        ElementPlan one = first.under(fork);
        ElementPlan other = second.under(fork);
        return bandsAlternate
                && ((one.startsGroup && other.startsGroup)
                        || turnOf(one, firstKey, order) <= turnOf(other, secondKey, order));
    }

    /** What an order leaves out comes after it: first the rows, then the folded children. */
    private int turnOf(ElementPlan child, long key, List<ShapeNotes.Turn> order) {
        for (int i = 0; i < order.size(); i++) {
            ShapeNotes.Turn turn = order.get(i);
            if (child.startsGroup ? turn.keys() > 0 && key <= id + turn.keys() : child.equals(turn.child())) {
                return i;
            }
        }
        return order.size() + (child.startsGroup ? 0 : child.index);
    }
}
