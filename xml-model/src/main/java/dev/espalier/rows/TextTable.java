package dev.espalier.rows;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.internal.text.Messages;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Prints rows as an aligned table, for people. Columns that are null in all the rows shown are left out. */
final class TextTable {
    private static final int MAX_ROWS = 20;
    private static final int MAX_CELL = 40;

    private TextTable() {}

    static String of(Group group, Iterable<Row> rows, int size) {
        List<Row> shown =
                StreamSupport.stream(rows.spliterator(), false).limit(MAX_ROWS).toList();
        List<StringBuilder> lines =
                Stream.generate(StringBuilder::new).limit(shown.size() + 1L).toList();
        for (Column column : group.columns()) {
            if (shown.stream().anyMatch(row -> !row.isNull(column.name()))) {
                List<String> cells = Stream.concat(
                                Stream.of(column.name()), shown.stream().map(row -> cell(row.getString(column.name()))))
                        .toList();
                int width = cells.stream().mapToInt(String::length).max().orElseThrow();
                for (int i = 0; i < cells.size(); i++) {
                    lines.get(i)
                            .append("| ")
                            .append(cells.get(i))
                            .append(" ".repeat(width + 1 - cells.get(i).length()));
                }
            }
        }
        StringBuilder table =
                new StringBuilder(group.name() + " (" + Messages.count(size) + (size == 1 ? " row)" : " rows)"));
        lines.stream()
                .filter(line -> !line.isEmpty())
                .forEach(line -> table.append('\n').append(line).append('|'));
        return size > MAX_ROWS ? table + "\n…" : table.toString();
    }

    private static String cell(@Nullable String value) {
        if (value == null || value.isEmpty()) {
            return value == null ? "" : "\"\"";
        }
        String line = value.length() > MAX_CELL ? value.substring(0, MAX_CELL - 1) + "…" : value;
        return line.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
    }
}
