package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Footprint;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.cells.Retyped;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;

/** Spells users' values as the type at one path needs. Not thread-safe. */
final class ValueSpeller {
    private final DataType type;
    private final String path;
    private final CellTable cell;
    private final Scalar scalar;
    private final Printer printer = new Printer();
    private final Chars copy = new Chars();

    ValueSpeller(DataType type, String path, ReadLimits limits) {
        this.type = type;
        this.path = path;
        this.cell = new CellTable(new DataType[] {type}, new Footprint());
        this.scalar = new Scalar(limits.maxDigits());
    }

    /** Returns whether a value stands for none: no number or date is empty. */
    boolean isBlank(Object value) {
        return type.valueType() != ValueType.STRING && value instanceof String text && text.isBlank();
    }

    /**
     * Lends a value's spelling until the next call.
     *
     * @throws DataException without a place, if the value does not fit
     */
    Chars spell(Object value) {
        boolean whole = value instanceof Number && isInteger(type.valueType());
        String text = whole ? plainNumber((Number) value) : Spelling.of(value, type);
        if (type.valueType() == ValueType.STRING) {
            return copy.set(text);
        }
        cell.clear();
        if (!Retyped.set(cell, cell.addRow(), 0, copy.set(text), scalar)) {
            throw new DataException(path + " " + Retyped.complaint(type, text));
        }
        String given = scalar.spelling();
        return given == null ? cell.getChars(0, 0, printer) : copy.set(given);
    }

    private static boolean isInteger(ValueType type) {
        return type == ValueType.INT || type == ValueType.LONG || type == ValueType.BIG_INTEGER;
    }

    /** Spells equal numbers alike, whatever their class and scale. */
    static String plainNumber(Number number) {
        boolean floating = number instanceof Double || number instanceof Float;
        return number instanceof BigDecimal || (floating && Double.isFinite(number.doubleValue()))
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : Spelling.of(number);
    }
}
