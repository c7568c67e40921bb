package dev.espalier.internal.path;

import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.Formatted;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import javax.xml.datatype.XMLGregorianCalendar;
import org.jspecify.annotations.Nullable;

/**
 * What a predicate asks of a value, as in {@code [Paid='true']}. Values are compared as their type, not as spelt.
 *
 * @param type what both sides are read as
 * @param value the literal read so, or null if it cannot be
 */
public record Comparison(
        Operator operator,
        String literal,
        DataType type,
        @Nullable Object value) {
    private static final Map<String, Boolean> TRUTHS = Map.of("true", true, "1", true, "false", false, "0", false);
    private static final DataType NUMBER = DataType.of(ValueType.DECIMAL);

    /** How a value must stand to the literal. */
    public enum Operator {
        EQUAL,
        NOT_EQUAL,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST,
        CONTAINS,
        STARTS_WITH;

        boolean orders() {
            return this == LESS || this == AT_MOST || this == GREATER || this == AT_LEAST;
        }

        boolean searches() {
            return this == CONTAINS || this == STARTS_WITH;
        }
    }

    /** Returns a comparison as far as its literal tells: of numbers, of dates and times, or else of text. */
    static Comparison of(Operator operator, String literal, boolean isNumber) {
        boolean numeric = (isNumber && !operator.searches()) || (operator.orders() && read(literal, NUMBER) != null);
        DataType type = numeric ? NUMBER : operator.orders() ? DataType.of(ValueType.TIMESTAMP) : DataType.STRING;
        return new Comparison(operator, literal, type, read(literal, type));
    }

    /** Returns this comparison for values that a schema gives a type. */
    Comparison as(DataType declared) {
        boolean isText = declared.valueType() == ValueType.STRING;
        boolean applies = isText ? type.valueType() == ValueType.STRING : !operator.searches();
        // A literal is best written as XML Schema spells it, but may be written as the document does.
        Object value = read(literal, declared);
        String standard = value == null && declared.format() != null ? Formatted.read(declared, literal) : null;
        return applies
                ? new Comparison(operator, literal, declared, standard == null ? value : read(standard, declared))
                : this;
    }

    /** Returns whether no valid value can pass. An inferred type promises nothing, and any element can be empty. */
    boolean isImpossible() {
        return value == null && !literal.isBlank() && type.form() != DataType.Form.EXACT;
    }

    public boolean holdsFor(CharSequence text) {
        return switch (operator) {
            case EQUAL -> isEqual(text);
            case NOT_EQUAL -> !isEqual(text);
            case LESS -> order(text) < 0;
            case AT_MOST -> order(text) <= 0;
            case GREATER -> order(text) > 0;
            case AT_LEAST -> order(text) >= 0;
            case CONTAINS -> type.whiteSpace().normalize(text.toString()).contains(literal);
            case STARTS_WITH -> type.whiteSpace().normalize(text.toString()).startsWith(literal);
        };
    }

    private boolean isEqual(CharSequence text) {
        boolean isPlain = type.valueType() == ValueType.STRING && type.whiteSpace() == DataType.WhiteSpace.PRESERVE;
        return literal.contentEquals(text) || (!isPlain && order(text) == 0);
    }

    /** Returns the sign of a value's difference from the literal, or NaN if the two have no order. */
    private double order(CharSequence text) {
        String standard = type.format() == null ? text.toString() : Formatted.read(type, text);
        Object own = standard == null ? null : read(standard, type);
        if (own instanceof BigDecimal number && value instanceof BigDecimal other) {
            return number.compareTo(other);
        }
        if (own instanceof Double number && value instanceof Double other) {
            return number.equals(other) ? 0 : number - other;
        }
        if (own instanceof XMLGregorianCalendar moment && value instanceof XMLGregorianCalendar other) {
            return IsoMoments.compare(moment, other);
        }
        return own != null && own.equals(value) ? 0 : Double.NaN;
    }

    /** Returns one object for all spellings of a value, or null if the text is none. */
    private static @Nullable Object read(String text, DataType type) {
        String word = text.strip();
        try {
            return switch (type.valueType()) {
                case STRING -> type.whiteSpace().normalize(text);
                case BOOLEAN -> TRUTHS.get(word);
                case INT, LONG, BIG_INTEGER, DECIMAL ->
                    word.length() > ReadLimits.DEFAULT.maxDigits() ? null : new BigDecimal(word);
                case FLOAT -> (double) Float.parseFloat(word.replace("INF", "Infinity"));
                case DOUBLE -> Double.parseDouble(word.replace("INF", "Infinity"));
                case DATE, TIME, TIMESTAMP -> IsoMoments.parse(word);
                case BINARY ->
                    type.form() == DataType.Form.HEX
                            ? word.toUpperCase(Locale.ROOT)
                            : HexFormat.of().formatHex(Base64.getMimeDecoder().decode(word));
            };
        } catch (IllegalArgumentException noSuchValue) {
            return null;
        }
    }
}
