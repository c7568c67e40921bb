package dev.espalier.parse.report;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.Location;
import dev.espalier.ValueType;
import dev.espalier.rows.Row;
import java.util.List;

/**
 * Something that a run set aside. Rejects travel as rows of {@link #GROUP}, so they reach every kind of output.
 *
 * @param location the source, line, column and path
 * @param text the value, or the element as XML; empty for a whole file
 * @param reason what is wrong with it
 */
public record Reject(Location location, String text, String reason) {
    /** The group {@code _rejects}, with the columns source, line, column, path, text and reason. */
    public static final Group GROUP = Group.of(
            "_rejects",
            List.of(
                    Column.of("source", ValueType.STRING),
                    Column.of("line", ValueType.LONG),
                    Column.of("column", ValueType.LONG),
                    Column.of("path", ValueType.STRING),
                    Column.of("text", ValueType.STRING),
                    Column.of("reason", ValueType.STRING)));

    /** Reads a row of {@link #GROUP}. */
    public static Reject of(Row row) {
        Location location =
                new Location(text(row, "source"), row.getLong("line"), row.getLong("column"), text(row, "path"));
        return new Reject(location, text(row, "text"), text(row, "reason"));
    }

    private static String text(Row row, String column) {
        return requireNonNull(row.getString(column));
    }
}
