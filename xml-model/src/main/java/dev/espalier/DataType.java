package dev.espalier;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column. The sizes come from a schema's facets and guide typed targets; flattening does not enforce
 * them, validation does.
 *
 * @param valueType the kind of value
 * @param form how values are written
 * @param length the most characters, bytes of a binary value, or digits of a decimal when its scale is filled with zeros, or {@link #UNBOUNDED}
 * @param precision the most digits, or {@link #UNBOUNDED}
 * @param scale the most digits after the point, or {@link #UNBOUNDED}
 * @param whiteSpace what reading does to the white space in text
 * @param format the pattern that documents have in place of XML Schema's spelling, which cells and tables still have
 */
public record DataType(
        ValueType valueType,
        Form form,
        int length,
        int precision,
        int scale,
        WhiteSpace whiteSpace,
        @Nullable ValueFormat format) {
    /** The size that a type has when nothing limits it. */
    public static final int UNBOUNDED = -1;

    /** The digits after the point that typed targets give a decimal whose scale is unbounded. */
    public static final int USUAL_SCALE = 18;

    /** Text of any length. */
    public static final DataType STRING = of(ValueType.STRING);

    /** A piece of XML that parses by itself. */
    public static final DataType MARKUP = STRING.withForm(Form.MARKUP);

    private static final List<ValueType> EXACT_NUMBERS =
            List.of(ValueType.INT, ValueType.LONG, ValueType.BIG_INTEGER, ValueType.DECIMAL);

    /** A name, and in parentheses sizes, a pattern, or both with a semicolon between them. */
    private static final Pattern SPELLING = Pattern.compile(
            "([\\w-]+)\\s*(?:\\(\\s*(?:([1-9]\\d{0,8})\\s*(?:,\\s*(\\d{1,9})\\s*)?(?:;\\s*|(?=\\)$)))?(.*)\\))?");

    /** How the values of a type are written in a document. */
    public enum Form {
        /** Any spelling that XML Schema allows; base64 for binary values. */
        STANDARD,
        /** Only spellings that print back unchanged, because the type was inferred: {@code 007} is no number. */
        EXACT,
        /** Binary values in hexadecimal. */
        HEX,
        /** Text whose prefix stands for a namespace. */
        QNAME,
        /** XML text that declares the namespaces it uses. */
        MARKUP
    }

    /** XML Schema's {@code whiteSpace} facet. A cell holds the text that it leaves. */
    public enum WhiteSpace {
        /** Text stays as it is written. */
        PRESERVE,
        /** Tabs and line breaks become spaces, as in {@code xs:normalizedString}. */
        REPLACE,
        /** Spaces at the ends go too, and several in a row become one, as in {@code xs:token}. */
        COLLAPSE;

        /** Returns the value that some text stands for. */
        public String normalize(String text) {
            if (this == PRESERVE || isNormal(text)) {
                return text;
            }
            StringBuilder value = new StringBuilder(text.length());
            boolean gap = false;
            for (int i = 0; i < text.length(); i++) {
                char c = text.charAt(i);
                boolean space = c == ' ' || c == '\t' || c == '\n' || c == '\r';
                if (!space || this == REPLACE) {
                    value.append(gap ? " " : "").append(space ? ' ' : c);
                }
                gap = space && this == COLLAPSE && !value.isEmpty();
            }
            return value.toString();
        }

        private boolean isNormal(String text) {
            char before = ' ';
            for (int i = 0; i < text.length(); i++) {
                char c = text.charAt(i);
                if (c < ' ' || (c == ' ' && this == COLLAPSE && (before == ' ' || i == text.length() - 1))) {
                    return false;
                }
                before = c;
            }
            return true;
        }
    }

    /** Checks that the format reads values of the type. */
    public DataType {
        if (format != null
                && format.valueType()
                        != (valueType.isNumeric() ? ValueType.DECIMAL : valueType.isTemporal() ? valueType : null)) {
            throw new IllegalArgumentException("The pattern " + format + " does not tell a whole " + nameOf(valueType)
                    + (format.valueType() == ValueType.STRING ? "" : ", but a " + nameOf(format.valueType())));
        }
    }

    /** Creates a type that has no format. */
    public DataType(ValueType valueType, Form form, int length, int precision, int scale, WhiteSpace whiteSpace) {
        this(valueType, form, length, precision, scale, whiteSpace, null);
    }

    /** Creates a type that preserves white space. */
    public DataType(ValueType valueType, Form form, int length, int precision, int scale) {
        this(valueType, form, length, precision, scale, WhiteSpace.PRESERVE);
    }

    /** Returns an unbounded type in the standard form. */
    public static DataType of(ValueType valueType) {
        return new DataType(valueType, Form.STANDARD, UNBOUNDED, UNBOUNDED, UNBOUNDED);
    }

    /**
     * Reads a type as users write it: {@code long}, {@code xml}, {@code string(35)}, {@code decimal(12,2)} with the meaning that SQL
     * gives it, {@code date(dd-MM-yyyy)} with a {@link ValueFormat}, or {@code decimal(12,2; #.##0,00)} with both.
     *
     * @throws IllegalArgumentException if it is none
     */
    public static DataType parse(String text) {
        if (text.strip().equalsIgnoreCase(MARKUP.toString())) {
            return MARKUP;
        }
        Matcher parts = SPELLING.matcher(text.strip());
        String name = parts.matches() ? parts.group(1).replace('-', '_') : "";
        ValueType kind = Stream.of(ValueType.values())
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("A type is one of "
                        + Stream.of(ValueType.values()).map(DataType::nameOf).collect(Collectors.joining(", "))
                        + ", with any sizes or pattern in parentheses"));
        DataType type = parts.group(2) == null
                ? of(kind)
                : sized(
                        kind,
                        Integer.parseInt(parts.group(2)),
                        parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)));
        String pattern = parts.group(4) == null ? "" : parts.group(4).strip();
        return pattern.isEmpty()
                ? type
                : type.withFormat(kind.isNumeric() ? ValueFormat.number(pattern) : ValueFormat.dateTime(pattern));
    }

    private static DataType sized(ValueType kind, int size, int scale) {
        if (kind == ValueType.DECIMAL && scale <= size) {
            return new DataType(kind, Form.STANDARD, size, size, scale);
        }
        if (kind == ValueType.BIG_INTEGER && scale == 0) {
            return new DataType(kind, Form.STANDARD, UNBOUNDED, size, UNBOUNDED);
        }
        if ((kind == ValueType.STRING || kind == ValueType.BINARY) && scale == 0) {
            return new DataType(kind, Form.STANDARD, size, UNBOUNDED, UNBOUNDED);
        }
        throw new IllegalArgumentException(
                "Sizes are written as in string(35), big_integer(30) and decimal(12,2), which has 12 digits in all");
    }

    private static String nameOf(ValueType kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    /**
     * Returns this type with the format that documents have for it.
     *
     * @throws IllegalArgumentException if the format reads another kind of value
     */
    public DataType withFormat(ValueFormat format) {
        return new DataType(valueType, form, length, precision, scale, whiteSpace, format);
    }

    /** Returns this type in another form. */
    public DataType withForm(Form form) {
        return new DataType(valueType, form, length, precision, scale, whiteSpace, format);
    }

    /** Returns this type with another treatment of white space. */
    public DataType withWhiteSpace(WhiteSpace whiteSpace) {
        return new DataType(valueType, form, length, precision, scale, whiteSpace, format);
    }

    /** Returns whether a column of another type can become one of this type with all its values as they are. */
    public boolean includes(DataType other) {
        int step = EXACT_NUMBERS.indexOf(other.valueType);
        boolean integer = step >= 0 && other.valueType != ValueType.DECIMAL;
        return (valueType == other.valueType || (step >= 0 && EXACT_NUMBERS.indexOf(valueType) > step))
                && (form == other.form || (form == Form.STANDARD && other.form == Form.EXACT))
                && equals(new DataType(valueType, form, length, precision, scale, other.whiteSpace, other.format))
                && wider(length, other.length) == length
                && wider(precision, other.precision) == precision
                // An inferred scale only tells the most that samples had.
                && (integer || form == Form.EXACT || wider(scale, other.scale) == scale);
    }

    /** Returns a type that takes the values of this one and of another: the wider number, and failing all else text. */
    public DataType orWider(DataType other) {
        if (includes(other) || other.includes(this)) {
            return includes(other) ? this : other;
        }
        if (valueType.isNumeric() && other.valueType.isNumeric() && format == null && other.format == null) {
            boolean exact = EXACT_NUMBERS.contains(valueType) && EXACT_NUMBERS.contains(other.valueType);
            return of(exact ? ValueType.DECIMAL : ValueType.DOUBLE);
        }
        return form == Form.MARKUP || other.form == Form.MARKUP ? MARKUP : STRING;
    }

    private static int wider(int size, int other) {
        return size == UNBOUNDED || other == UNBOUNDED ? UNBOUNDED : Math.max(size, other);
    }

    // Java makes a record's own equals and hashCode at their first call, which would add a tenth to a first import.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType type
                && valueType == type.valueType
                && form == type.form
                && length == type.length
                && precision == type.precision
                && scale == type.scale
                && whiteSpace == type.whiteSpace
                && Objects.equals(format, type.format);
    }

    @Override
    public int hashCode() {
        return Objects.hash(valueType, form, length, precision, scale, whiteSpace, format);
    }

    /** Returns the type as documents about a schema show it, such as {@code decimal(18,5)} or {@code string(35)}. */
    @Override
    public String toString() {
        String sizes = precision != UNBOUNDED
                ? precision + (scale != UNBOUNDED ? "," + scale : "")
                : length != UNBOUNDED ? Integer.toString(length) : "";
        String details = format == null ? sizes : sizes.isEmpty() ? format.toString() : sizes + "; " + format;
        return (form == Form.MARKUP ? "xml" : nameOf(valueType)) + (details.isEmpty() ? "" : "(" + details + ")");
    }
}
