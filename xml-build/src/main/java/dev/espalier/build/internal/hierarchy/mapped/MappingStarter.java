package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.binding.NameChoices;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ContentRules;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Plan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Writes a mapping to start from: a line for each value that a schema requires, and a section for each list. */
public final class MappingStarter {
    /** A section that is being written. */
    private static final class Section {
        final String table;
        final List<String> lines = new ArrayList<>();
        final Set<String> columns = new HashSet<>(Set.of("id"));

        Section(String table) {
            this.table = table;
        }
    }

    private final ElementGraph graph;
    private final @Nullable ContentRules rules;
    private final List<Section> sections = new ArrayList<>();
    private final Set<String> tables = new HashSet<>();

    /** The elements from the root to the current one. */
    private final List<Child> open = new ArrayList<>();

    private final List<String> labels = new ArrayList<>();

    private MappingStarter(Plan plan) {
        this.graph = plan.graph();
        this.rules = plan.origin().contentRules().orElse(null);
    }

    /** Returns the text of a mapping file. */
    public static String of(Plan plan) {
        MappingStarter starter = new MappingStarter(plan);
        starter.visit(plan.graph().root(), Labels.ofRoot(plan.graph()), null, 0, "");
        return starter.sections.stream()
                .map(section -> String.join("\n", section.lines) + "\n")
                .collect(Collectors.joining(
                        "\n",
                        MappingParser.VERSION
                                + "\n\n# Put your own tables and columns here, or constants in \"double quotes\"."
                                + "\n# A line that starts with # is a list that may be empty, or another branch of a choice.\n\n",
                        ""));
    }

    /** Adds the lines of an element in a section whose path has {@code top} steps. The margin may make them comments. */
    private void visit(Child element, String label, @Nullable Section outer, int top, String margin) {
        open.add(element);
        labels.add(label);
        Node node = graph.nodeOf(element);
        boolean isList = outer == null || (element.occurs().repeats() && !node.holdsOnlyText());
        Section section = isList ? startSection(outer, margin) : requireNonNull(outer);
        int start = isList ? labels.size() : top;
        List<QName> names = open.stream().map(Child::name).toList();
        if (!node.texts().isEmpty() && node.children().isEmpty() && !(rules != null && rules.isFixed(names))) {
            addLine(section, labels, start, margin);
        }
        List<String> attributes = Labels.ofAttributes(graph, node);
        for (int i = 0; i < attributes.size(); i++) {
            Field attribute = node.attributes().get(i);
            if (attribute.required()
                    && attribute.defaults().isEmpty()
                    && attribute.variants().isEmpty()) {
                addLine(
                        section,
                        Stream.concat(labels.stream(), Stream.of(attributes.get(i)))
                                .toList(),
                        start,
                        margin);
            }
        }
        visitChildren(node, names, section, start, margin);
        open.remove(open.size() - 1);
        labels.remove(labels.size() - 1);
    }

    private void visitChildren(Node node, List<QName> names, Section section, int top, String margin) {
        List<QName> least = rules == null ? List.of() : rules.leastChildren(names);
        List<String> childLabels = Labels.ofChildren(graph, node);
        for (int i = 0; i < childLabels.size(); i++) {
            Child child = node.children().get(i);
            if (child.kind() != Child.Kind.ELEMENT
                    || child.shaping().excluded()
                    || !Node.includes(child.variants(), 0)
                    || open.stream().anyMatch(outer -> outer.node() == child.node())) {
                continue;
            }
            boolean isBranch = least.stream()
                    .anyMatch(chosen -> requireNonNull(rules).excludeEachOther(names, chosen, child.name()));
            if (child.occurs().min() > 0 || least.contains(child.name())) {
                visit(child, childLabels.get(i), section, top, margin);
            } else if (margin.isEmpty()
                    && (isBranch
                            || (open.size() == top
                                    && child.occurs().repeats()
                                    && !graph.nodeOf(child).holdsOnlyText()))) {
                visit(child, childLabels.get(i), section, top, "# ");
            }
        }
    }

    private Section startSection(@Nullable Section outer, String margin) {
        Section section = new Section(unique(labels, tables));
        // The root's table has one row, which needs no key.
        String key = outer == null || outer.equals(sections.get(0)) ? "" : outer.table + "_id";
        section.columns.add(NameChoices.folded(key));
        section.lines.add(margin + "at " + quoted("/" + String.join("/", labels)) + " from " + section.table
                + (key.isEmpty() ? "" : " on " + key + " = id"));
        sections.add(section);
        return section;
    }

    private static void addLine(Section section, List<String> steps, int top, String margin) {
        String path = steps.size() == top ? "." : String.join("/", steps.subList(top, steps.size()));
        section.lines.add(margin + "    " + quoted(path) + " = " + unique(steps, section.columns));
    }

    /** Makes a name of as few of the last steps as it takes to be a new one. */
    private static String unique(List<String> steps, Set<String> taken) {
        String name = "";
        for (int step = steps.size() - 1; name.isEmpty() || !taken.add(NameChoices.folded(name)); step--) {
            String word = step < 0
                    ? "other"
                    : steps.get(step).replaceFirst("^@?(.*:)?", "").replaceAll("[^\\p{L}\\p{N}]", "_");
            name = name.isEmpty() ? word : word + "_" + name;
        }
        return name;
    }

    private static String quoted(String path) {
        return path.matches("[^\\s\\h=,()\"#]+") ? path : "`" + path + "`";
    }
}
