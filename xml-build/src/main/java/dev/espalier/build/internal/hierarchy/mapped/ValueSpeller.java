package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.write.CharsLender;
import dev.espalier.internal.cells.Retyped;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Spells users' values as the type at one path needs: as they are given, if it allows that. Not thread-safe. */
final class ValueSpeller {
    private final DataType type;
    private final String subject;
    private final Scalar scalar;
    private final CharsLender lender = new CharsLender();

    /** @param subject names the value in an error */
    ValueSpeller(DataType type, String subject, ReadLimits limits) {
        this.type = type;
        this.subject = subject;
        this.scalar = new Scalar(limits.maxDigits());
    }

    /**
     * Lends the spelling of a row's value until the next call. It is null for null, and for a blank number or date.
     *
     * @throws DataException if the value does not fit
     */
    @Nullable
    Chars spell(ColumnValues values, int row) {
        CharSequence given = values.text(row);
        Chars text = given == null ? null : lender.lend(given);
        if (text == null || type.valueType() == ValueType.STRING) {
            return text;
        } else if (text.isBlank()) {
            return null;
        }
        boolean padded = Chars.isSpace(text.charAt(0)) || Chars.isSpace(text.charAt(text.length() - 1));
        return !padded && type.valueType() != ValueType.BINARY && scalar.fits(type, text) ? text : respell(values, row);
    }

    private Chars respell(ColumnValues values, int row) {
        Object value = requireNonNull(values.get(row));
        String text = value instanceof Number number && type.valueType().isInteger()
                ? plainNumber(number)
                : Spelling.of(value, type);
        Chars copy = new Chars();
        if (scalar.fits(type, copy.set(text.strip()))) {
            return copy;
        } else if (scalar.fits(type, copy.set(Retyped.respell(text.strip(), type)))) {
            return copy;
        }
        throw values.fault(row, subject + " " + Retyped.complaint(type, text));
    }

    /** Spells equal numbers alike, whatever their class and scale. */
    static String plainNumber(Number number) {
        boolean floating = number instanceof Double || number instanceof Float;
        return number instanceof BigDecimal || (floating && Double.isFinite(number.doubleValue()))
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : Spelling.of(number);
    }
}
