package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.path.MemberPath;
import dev.espalier.internal.path.MemberPath.Hop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** An element that the values and links of one table reach, and those below it. A position is one more element. */
final class MappedOutline {
    final Hop hop;
    final Node node;
    final @Nullable MappedOutline parent;

    /** The names of the elements from the document's root down to this one. */
    final List<QName> names;

    /** The table whose rows go here, or {@link Slot#FOLDED}. */
    final int group;

    final List<MappedOutline> children = new ArrayList<>();

    /** The column of its text, type and each attribute, by {@link MemberPath#attribute()}. */
    final Map<Integer, Integer> columns = new HashMap<>();

    /** Whether a row can give a value or a child row to it or below it. */
    boolean hasData;

    /** It and those below it are the elements of the template from this index to that end, once that is laid out. */
    int index;

    int end;

    private final ElementGraph graph;

    private MappedOutline(ElementGraph graph, List<Hop> hops, @Nullable MappedOutline parent, int group) {
        this.graph = graph;
        this.hop = hops.get(hops.size() - 1);
        this.node = graph.nodeOf(hop.child());
        this.parent = parent;
        this.group = group;
        this.names = Stream.concat(
                        parent == null ? Stream.empty() : parent.names.stream(),
                        hops.stream().map(each -> each.child().name()))
                .toList();
    }

    /** Returns the outline of a row's own element. */
    static MappedOutline of(MappedTable table, ElementGraph graph) {
        MappedOutline root = new MappedOutline(graph, table.target.hops(), null, Slot.FOLDED);
        for (MappedTable.Cell cell : table.cells) {
            MemberPath target = cell.target();
            if (target != null) {
                MappedOutline element = root.reach(hopsBelow(table, target));
                element.columns.put(target.attribute(), cell.column());
                if (cell.moment() != MappedTable.Moment.ONCE) {
                    element.markData();
                }
            }
        }
        for (MappedLink link : table.down) {
            List<Hop> hops = hopsBelow(table, link.target());
            root.reach(hops.subList(0, hops.size() - 1))
                    .add(link.target().last(), link.child().index)
                    .markData();
        }
        return root;
    }

    static List<Hop> hopsBelow(MappedTable table, MemberPath target) {
        return target.hops().subList(table.target.hops().size(), target.hops().size());
    }

    /** Returns the {@link Slot#path()} of the element at the end of some hops. */
    static String pathOf(List<Hop> hops) {
        return hops.stream().map(Hop::spelt).reduce(".", Slot::pathBelow);
    }

    static boolean isRequired(Hop hop) {
        return hop.position() <= hop.child().occurs().min();
    }

    private void markData() {
        for (MappedOutline at = this; at != null; at = at.parent) {
            at.hasData = true;
        }
    }

    /** Returns the element at the end of some hops, adding those on the way that are not there yet. */
    MappedOutline reach(List<Hop> hops) {
        MappedOutline outline = this;
        for (Hop next : hops) {
            MappedOutline outer = outline;
            outline = outer.children.stream()
                    .filter(child -> child.group == Slot.FOLDED && child.hop.sameAs(next))
                    .findFirst()
                    .orElseGet(() -> outer.add(next, Slot.FOLDED));
        }
        return outline;
    }

    private MappedOutline add(Hop next, int childGroup) {
        MappedOutline child = new MappedOutline(graph, List.of(next), this, childGroup);
        children.add(child);
        return child;
    }

    /**
     * Lays the elements out in the order of the schema.
     *
     * @param bandsAlternate whether the children of a repeating sequence go by position first
     */
    Slot layOut(boolean bandsAlternate) {
        return slot(".", 0, bandsAlternate);
    }

    private Slot slot(String path, int rank, boolean bandsAlternate) {
        boolean folded = group == Slot.FOLDED;
        children.sort(Comparator.<MappedOutline>comparingInt(
                        child -> bandsAlternate ? node.firstOfBand(child.hop.index()) : child.hop.index())
                .thenComparingInt(child -> child.group == Slot.FOLDED ? child.hop.position() : Integer.MAX_VALUE)
                .thenComparingInt(child -> child.hop.index()));
        List<Slot> slots = new ArrayList<>();
        end = index + 1;
        for (MappedOutline child : children) {
            child.index = end;
            slots.add(child.slot(Slot.pathBelow(path, child.hop.spelt()), slots.size(), bandsAlternate));
            end = child.end;
        }
        return new Slot(
                hop.child(),
                node,
                hop.label(),
                path,
                rank,
                group,
                IntStream.range(0, folded ? node.attributes().size() : 0)
                        .mapToObj(this::columnOf)
                        .toList(),
                folded && !node.texts().isEmpty() ? List.of(columnOf(MemberPath.TEXT)) : List.of(),
                columnOf(MemberPath.TYPE),
                slots);
    }

    private int columnOf(int member) {
        return columns.getOrDefault(member, Slot.NO_COLUMN);
    }
}
