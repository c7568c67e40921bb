package dev.espalier.internal.binding;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.text.Chars;
import dev.espalier.rows.RowBatch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads text as a cell would, and gives it as {@link RowBatch#get} does, by keeping one row for that. Not thread-safe. */
public final class CellParser {
    private static final int FORMS = DataType.Form.values().length;

    /** A column for each type in each form. */
    private static final Group GROUP = Group.of(
            "cells",
            Stream.of(ValueType.values())
                    .flatMap(type -> Stream.of(DataType.Form.values())
                            .map(form -> new Column(
                                    type + "_" + form, DataType.of(type).withForm(form), Column.Role.DATA, "", "")))
                    .toList());

    private static final DataType[] TYPES = CellTable.typesOf(GROUP);

    private final Scalar scalar;

    // Made on demand, since writing a small document may parse nothing.
    private @Nullable CellTable table;
    private @Nullable RowBatch row;

    public CellParser(int maxDigits) {
        this.scalar = new Scalar(maxDigits);
    }

    /** Returns whether the last value had too many digits for a cell to hold it without its text. */
    boolean wasLong() {
        return scalar.needsText();
    }

    /** Returns the value of some text, or null if it is not of the type. */
    @SuppressWarnings("EnumOrdinal") // The columns are in that order.
    public @Nullable Object parse(DataType type, Chars text) {
        if (table == null || row == null) {
            table = new CellTable(TYPES, new Footprint());
            table.addRow();
            row = Internals.batch(GROUP, table);
        }
        int column = type.valueType().ordinal() * FORMS + type.form().ordinal();
        table.text().truncate(0);
        return table.set(0, column, text, scalar) ? row.get(0, column) : null;
    }
}
