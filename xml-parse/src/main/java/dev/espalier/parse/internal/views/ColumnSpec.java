package dev.espalier.parse.internal.views;

import dev.espalier.DataType;
import dev.espalier.internal.paths.Route;
import org.jspecify.annotations.Nullable;

/**
 * A column as it is asked for.
 *
 * @param type null for the schema's, or text without one
 * @param nested the table in which each matching element is a row; the cell then links to those rows
 */
public record ColumnSpec(
        String name,
        Route route,
        Pick pick,
        String separator,
        @Nullable DataType type,
        @Nullable TableSpec nested) {

    public static ColumnSpec of(String name, Route route) {
        return new ColumnSpec(name, route, Pick.ONLY, "", null, null);
    }

    public ColumnSpec picking(Pick pick, String separator) {
        return new ColumnSpec(name, route, pick, separator, type, nested);
    }

    public ColumnSpec named(String name) {
        return new ColumnSpec(name, route, pick, separator, type, nested);
    }

    /** Returns this column as seen from the start of another, whose element its path starts at. */
    public ColumnSpec inside(ColumnSpec outer) {
        return new ColumnSpec(outer.name + "." + name, outer.route.then(route), pick, separator, type, nested);
    }

    public ColumnSpec as(DataType type) {
        return new ColumnSpec(name, route, pick, separator, type, nested);
    }

    public ColumnSpec into(TableSpec table) {
        return new ColumnSpec(name, route, pick, separator, type, table);
    }
}
