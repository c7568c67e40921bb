package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Slot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The elements that a binding's values and tables reach, laid out as slots: a position is one more folded element. */
final class MappedOutline {
    private final ElementGraph graph;
    private final SchemaPath.Step step;
    private final String path;
    private final int group;
    private final List<MappedOutline> children = new ArrayList<>();
    private final Map<Integer, Integer> columns = new HashMap<>();

    private MappedOutline(ElementGraph graph, SchemaPath.Step step, String path, int group) {
        this.graph = graph;
        this.step = step;
        this.path = path;
        this.group = group;
    }

    /** @param bandsAlternate whether the children of a repeating sequence go by position first */
    static BuildPlan.Part partOf(MappedTable binding, ElementGraph graph, boolean bandsAlternate) {
        MappedOutline root = new MappedOutline(graph, binding.target.last(), ".", Slot.FOLDED);
        List<String> names = new ArrayList<>(List.of(""));
        for (MappedTable.Value value : binding.values) {
            names.add(Objects.toString(value.source(), ""));
            if (value.written()) {
                root.reach(stepsBelow(binding, value.target()))
                        .columns
                        .put(value.target().attribute(), value.column());
            }
        }
        for (MappedTable child : binding.children) {
            List<SchemaPath.Step> steps = stepsBelow(binding, child.target);
            root.reach(steps.subList(0, steps.size() - 1)).add(child.target.last(), child.index);
        }
        return new BuildPlan.Part(root.slot(0, bandsAlternate), names, MappedTable.SHAPE, Slot.NO_COLUMN);
    }

    static List<SchemaPath.Step> stepsBelow(MappedTable binding, SchemaPath target) {
        return target.steps()
                .subList(binding.target.steps().size(), target.steps().size());
    }

    /** Returns the {@link Slot#path()} of the element at the end of some steps. */
    static String pathOf(List<SchemaPath.Step> steps) {
        return steps.stream().map(MappedOutline::labelOf).reduce(".", Slot::pathBelow);
    }

    private static String labelOf(SchemaPath.Step step) {
        return step.position() == 1 ? step.label() : step.label() + "[" + step.position() + "]";
    }

    private MappedOutline reach(List<SchemaPath.Step> steps) {
        MappedOutline outline = this;
        for (SchemaPath.Step next : steps) {
            MappedOutline parent = outline;
            outline = parent.children.stream()
                    .filter(child -> child.group == Slot.FOLDED && child.step.sameAs(next))
                    .findFirst()
                    .orElseGet(() -> parent.add(next, Slot.FOLDED));
        }
        return outline;
    }

    private MappedOutline add(SchemaPath.Step next, int childGroup) {
        MappedOutline child = new MappedOutline(graph, next, Slot.pathBelow(path, labelOf(next)), childGroup);
        children.add(child);
        return child;
    }

    private Slot slot(int rank, boolean bandsAlternate) {
        Node node = graph.nodeOf(step.child());
        boolean folded = group == Slot.FOLDED;
        children.sort(Comparator.<MappedOutline>comparingInt(
                        child -> bandsAlternate ? node.firstOfBand(child.step.index()) : child.step.index())
                .thenComparingInt(child -> child.group == Slot.FOLDED ? child.step.position() : Integer.MAX_VALUE)
                .thenComparingInt(child -> child.step.index()));
        return new Slot(
                step.child(),
                node,
                step.label(),
                path,
                rank,
                group,
                IntStream.range(0, folded ? node.attributes().size() : 0)
                        .mapToObj(this::columnOf)
                        .toList(),
                folded && !node.texts().isEmpty() ? List.of(columnOf(SchemaPath.TEXT)) : List.of(),
                columnOf(SchemaPath.TYPE),
                IntStream.range(0, children.size())
                        .mapToObj(i -> children.get(i).slot(i, bandsAlternate))
                        .toList());
    }

    private int columnOf(int member) {
        return columns.getOrDefault(member, Slot.NO_COLUMN);
    }
}
