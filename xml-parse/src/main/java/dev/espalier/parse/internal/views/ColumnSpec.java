package dev.espalier.parse.internal.views;

import dev.espalier.DataType;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.path.NodePath;
import org.jspecify.annotations.Nullable;

/**
 * A column as it is asked for.
 *
 * @param type null for the schema's, or text without one
 * @param nested the table in which each matching element is a row, if the column holds objects
 * @param mapping makes a value of each match, if the column is a member of an object
 */
public record ColumnSpec(
        String name,
        NodePath route,
        Pick pick,
        String separator,
        @Nullable DataType type,
        @Nullable TableSpec nested,
        @Nullable ValueMapping mapping) {

    public static ColumnSpec of(String name, NodePath route) {
        return new ColumnSpec(name, route, Pick.ONLY, "", null, null, null);
    }

    public ColumnSpec picking(Pick pick, String separator) {
        return new ColumnSpec(name, route, pick, separator, type, nested, mapping);
    }

    public ColumnSpec named(String name) {
        return new ColumnSpec(name, route, pick, separator, type, nested, mapping);
    }

    public ColumnSpec as(DataType type) {
        return new ColumnSpec(name, route, pick, separator, type, nested, mapping);
    }

    public ColumnSpec into(@Nullable TableSpec nested, @Nullable ValueMapping mapping) {
        return new ColumnSpec(name, route, pick, separator, type, nested, mapping);
    }
}
