package dev.espalier.internal.cells;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.ValueType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Translates between a document, which has a type's {@link DataType#format}, and cells, which have XML's spelling. */
public final class Formatted {
    private Formatted() {}

    /** Returns the XML spelling of what a document has, or null if that is not in the format. */
    public static @Nullable String read(DataType type, CharSequence written) {
        try {
            Object value = requireNonNull(type.format()).parse(written);
            boolean whole = type.valueType() == ValueType.INT
                    || type.valueType() == ValueType.LONG
                    || type.valueType() == ValueType.BIG_INTEGER;
            return Spelling.of(whole ? ((BigDecimal) value).stripTrailingZeros() : value);
        } catch (DataException notInFormat) {
            return null;
        }
    }

    /** Returns whether printing a cell gives back what the document had. */
    static boolean printsAs(DataType type, String cell, String written) {
        try {
            return requireNonNull(type.format()).print(cell).equals(written);
        } catch (DataException wouldRound) {
            return false;
        }
    }
}
