package dev.espalier.internal.path;

import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import javax.xml.datatype.DatatypeFactory;
import org.jspecify.annotations.Nullable;

/**
 * What a predicate asks of a value, as in {@code [Paid='true']}. Values are compared as their type, not as spelt.
 *
 * @param value the literal as a value of the type, or null if it is none
 */
public record Comparison(
        String literal, DataType type, @Nullable Object value) {
    static Comparison of(String literal, DataType type) {
        return new Comparison(literal, type, valueOf(literal, type));
    }

    /** Returns whether no valid value can pass. An inferred type promises nothing, and any element can be empty. */
    boolean isImpossible() {
        return value == null && !literal.isBlank() && type.form() != DataType.Form.EXACT;
    }

    public boolean holdsFor(CharSequence text) {
        boolean isPlain = type.valueType() == ValueType.STRING && type.whiteSpace() == DataType.WhiteSpace.PRESERVE;
        return literal.contentEquals(text)
                || (!isPlain && value != null && value.equals(valueOf(text.toString(), type)));
    }

    /** Returns an object that is equal for all spellings of one value. */
    private static @Nullable Object valueOf(String text, DataType type) {
        if (!new Scalar(ReadLimits.DEFAULT.maxDigits()).fits(type, new Chars().set(text))) {
            return null;
        }
        String word = text.strip();
        return switch (type.valueType()) {
            case STRING -> type.whiteSpace().normalize(text);
            case BOOLEAN -> word.equals("true") || word.equals("1");
            case INT, LONG, BIG_INTEGER, DECIMAL -> new BigDecimal(word).stripTrailingZeros();
            // Adding zero turns -0 into 0.
            case FLOAT -> Float.parseFloat(word.replace("INF", "Infinity")) + 0f;
            case DOUBLE -> Double.parseDouble(word.replace("INF", "Infinity")) + 0d;
            case DATE, TIME, TIMESTAMP -> DatatypeFactory.newDefaultInstance().newXMLGregorianCalendar(word);
            case BINARY ->
                type.form() == DataType.Form.HEX
                        ? word.toUpperCase(Locale.ROOT)
                        : HexFormat.of().formatHex(Base64.getMimeDecoder().decode(word));
        };
    }
}
