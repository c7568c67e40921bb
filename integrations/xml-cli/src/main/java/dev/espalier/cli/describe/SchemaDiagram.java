package dev.espalier.cli.describe;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.sql.TableLink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A schema as a Mermaid entity-relationship diagram. */
public final class SchemaDiagram {
    /** Mermaid's default {@code maxTextSize}: it draws nothing of a longer text. */
    private static final int LONGEST = 50_000;

    private SchemaDiagram() {}

    public static String of(HierarchicalSchema schema) {
        String whole = diagram(schema, column -> true);
        return whole.length() <= LONGEST
                ? whole
                : diagram(schema, column -> !key(column).isEmpty())
                        + "    %% Only keys are shown, because the schema is large.\n";
    }

    private static String diagram(HierarchicalSchema schema, Predicate<Column> shown) {
        StringBuilder text = new StringBuilder("erDiagram\n");
        for (Group group : schema.groups()) {
            text.append("    \"").append(group.name()).append("\" {\n");
            group.columns().stream()
                    .filter(shown)
                    .forEach(column -> text.append("        ")
                            .append(column.type().valueType().name().toLowerCase(Locale.ROOT))
                            .append(' ')
                            // Mermaid reads these names as marks of keys.
                            .append(column.name().matches("(?i)[pfu]k") ? column.name() + "_" : column.name())
                            .append(key(column))
                            .append('\n'));
            text.append("    }\n");
        }
        Map<Group, Map<Group, List<TableLink>>> linksByChild = TableLink.allOf(schema).stream()
                .collect(groupingBy(TableLink::child, groupingBy(TableLink::parent, LinkedHashMap::new, toList())));
        for (Group group : schema.groups()) {
            Map<Group, List<TableLink>> byParent = linksByChild.getOrDefault(group, Map.of());
            boolean alwaysThatParent = byParent.size() == 1 && group.indexOf(Column.Role.SOURCE) < 0;
            byParent.forEach((parent, links) -> text.append("    \"" + parent.name() + "\" "
                    + (alwaysThatParent ? "||" : "|o")
                    + (links.size() > 1 || links.get(0).repeats() ? "--o{" : "--o|")
                    + " \"" + group.name() + "\" : \""
                    + label(links.stream().map(TableLink::path).toList()) + "\"\n"));
        }
        return text.toString();
    }

    private static String key(Column column) {
        return switch (column.role()) {
            case ID -> " PK";
            case PARENT_ID -> " FK";
            default -> "";
        };
    }

    /** Labels are rendered as Markdown and HTML, so anything that a name cannot have becomes a character reference. */
    private static String label(List<String> paths) {
        String first = paths.get(0)
                .codePoints()
                .mapToObj(c ->
                        Character.isLetterOrDigit(c) || "/:.-_".indexOf(c) >= 0 ? Character.toString(c) : "#" + c + ";")
                .collect(Collectors.joining());
        return paths.size() == 1 ? first : first + " and " + (paths.size() - 1) + " more";
    }
}
