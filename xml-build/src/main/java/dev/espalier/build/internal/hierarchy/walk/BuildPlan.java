package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The templates of a schema's groups or of a mapping's tables. Thread-safe. */
public final class BuildPlan {
    /**
     * What a template is made from.
     *
     * @param columnNames how errors name each column; empty where none should be named
     * @param cdataColumns those whose text is written as CDATA
     */
    public record Part(
            Slot slot, List<String> columnNames, int shapeColumn, int sourceColumn, Set<Integer> cdataColumns) {}

    private final Plan plan;
    private final SchemaPrefixes prefixes;
    private final List<RowTemplate> templates = new ArrayList<>();
    private final RowTemplate document;

    /** Creates templates, of which the first is that of the root element. */
    public BuildPlan(Plan plan, List<Part> parts) {
        this.plan = plan;
        this.prefixes = new SchemaPrefixes(plan.graph(), plan.origin().dtd() != null);
        KnownShapes shapes = new KnownShapes();
        parts.forEach(part -> templates.add(new RowTemplate(templates.size(), part, prefixes, shapes)));
        this.document = new RowTemplate(
                -1,
                new Part(above(plan.graph()), List.of(), Slot.NO_COLUMN, Slot.NO_COLUMN, Set.of()),
                prefixes,
                shapes);
        Stream.concat(Stream.of(document), templates.stream())
                .flatMap(template -> template.places().stream())
                .forEach(place -> place.content = templates.get(place.slot.group()).root);
    }

    /** Returns a template for each group of a schema. */
    public static BuildPlan of(Plan plan) {
        List<Part> parts = new ArrayList<>();
        for (Group group : plan.groups()) {
            List<String> names = group.columns().stream().map(Column::name).toList();
            parts.add(new Part(
                    plan.slots().get(parts.size()),
                    names,
                    group.indexOf(Column.Role.SHAPE),
                    group.indexOf(Column.Role.SOURCE),
                    Set.of()));
        }
        return new BuildPlan(plan, parts);
    }

    private static Slot above(ElementGraph graph) {
        Child child = graph.root();
        String label = Labels.ofRoot(graph);
        Slot root = new Slot(
                child, graph.nodeOf(child), label, label, 0, 0, List.of(), List.of(), Slot.NO_COLUMN, List.of());
        return Slot.around(root);
    }

    public Plan plan() {
        return plan;
    }

    public List<RowTemplate> templates() {
        return templates;
    }

    /** Returns the template of the imaginary row whose children are the root rows. */
    public RowTemplate document() {
        return document;
    }

    /** Returns the place of root rows. */
    public ElementPlan rootPlace() {
        return document.element(1);
    }

    SchemaPrefixes prefixes() {
        return prefixes;
    }
}
