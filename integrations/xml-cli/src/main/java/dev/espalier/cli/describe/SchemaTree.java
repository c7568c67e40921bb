package dev.espalier.cli.describe;

import dev.espalier.Column;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaCounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Draws a schema as a tree of groups with their columns. A shared group is spelled out at its first use. */
public final class SchemaTree {
    /** One very long name should not push every type off the screen. */
    private static final int WIDEST_PADDING = 40;

    private static final Pattern CONTROLS = Pattern.compile("\\p{Cc}");

    private final Hierarchy hierarchy;
    private final StringBuilder text = new StringBuilder();

    private SchemaTree(HierarchicalSchema schema) {
        hierarchy = new Hierarchy(schema);
    }

    public static String of(HierarchicalSchema schema) {
        SchemaTree tree = new SchemaTree(schema);
        tree.draw(List.of(tree.hierarchy.root()), "", "");
        SchemaCounts counts = schema.counts();
        return tree.text
                + String.format(
                        Locale.ROOT,
                        "\ngroups: %,d, fields: %,d, elements: %,d, depth: %d\n",
                        counts.groups(),
                        counts.fields(),
                        counts.elements(),
                        counts.depth());
    }

    /** Draws the uses that one group has under one parent. */
    private void draw(List<Hierarchy.Use> uses, String branch, String indent) {
        Hierarchy.Use use = uses.get(0);
        line(branch + use.group().name() + "  " + use.step()
                + (uses.size() > 1 ? " and " + (uses.size() - 1) + " more" : "")
                + (use.isFirst() ? "" : "  (shared with " + use.group().path() + ")"));
        if (!use.isFirst()) {
            return;
        }
        List<List<Hierarchy.Use>> children = List.copyOf(hierarchy.below(use).stream()
                .collect(Collectors.groupingBy(Hierarchy.Use::group, LinkedHashMap::new, Collectors.toList()))
                .values());
        List<Column> columns = Hierarchy.mapped(use.group());
        int nameWidth = widest(columns, Column::name);
        int typeWidth = widest(columns, column -> column.type().toString());
        for (Column column : columns) {
            line(indent
                    + (children.isEmpty() ? "    " : "│   ")
                    + pad(column.name(), nameWidth)
                    + pad(column.type().toString(), typeWidth)
                    + column.path());
        }
        for (int i = 0; i < children.size(); i++) {
            boolean last = i == children.size() - 1;
            draw(children.get(i), indent + (last ? "└─ " : "├─ "), indent + (last ? "   " : "│  "));
        }
    }

    private static int widest(List<Column> columns, Function<Column, String> part) {
        return Math.min(
                WIDEST_PADDING,
                columns.stream().map(part).mapToInt(String::length).max().orElse(0));
    }

    private static String pad(String part, int width) {
        return part + " ".repeat(Math.max(0, width - part.length()) + 2);
    }

    /** A JSON key in a path can hold anything, also what a terminal would obey. */
    private void line(String line) {
        text.append(CONTROLS.matcher(line).replaceAll("?")).append('\n');
    }
}
