package dev.espalier.internal.sample;

import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.text.Chars;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Widens the type of a path just enough for each value, which takes one test while the type holds. */
final class ValueTypes {
    private static final List<ValueType> NUMBERS =
            List.of(ValueType.LONG, ValueType.BIG_INTEGER, ValueType.DECIMAL, ValueType.DOUBLE);
    private static final List<ValueType> OF_XML = List.of(
            ValueType.LONG,
            ValueType.BIG_INTEGER,
            ValueType.DECIMAL,
            ValueType.BOOLEAN,
            ValueType.DATE,
            ValueType.TIME,
            ValueType.TIMESTAMP);
    private static final List<ValueType> OF_STRINGS = List.of(ValueType.DATE, ValueType.TIME, ValueType.TIMESTAMP);
    private static final List<ValueType> OF_BOOLEANS = List.of(ValueType.BOOLEAN);

    /** The most that DuckDB, Parquet and Spark have. */
    private static final int MOST_DIGITS = 38;

    private final Scalar scalar;

    ValueTypes(ReadLimits limits) {
        scalar = new Scalar(limits.maxDigits());
    }

    /** Returns the narrowest type that holds the values of both. */
    static @Nullable ValueType join(@Nullable ValueType a, @Nullable ValueType b) {
        if (a == null || b == null || a == b) {
            return a == null ? b : a;
        }
        if (a.isNumeric() && b.isNumeric()) {
            return NUMBERS.indexOf(a) > NUMBERS.indexOf(b) ? a : b;
        }
        return ValueType.STRING;
    }

    void addXml(SampledContent content, Chars value) {
        add(content, value, OF_XML);
    }

    void addJson(SampledContent content, Chars value, JsonKind kind) {
        boolean quoted = kind == JsonKind.STRING;
        if (quoted && content.type != null && !content.type.isTemporal()) {
            content.type = ValueType.STRING;
        }
        add(content, value, quoted ? OF_STRINGS : kind == JsonKind.NUMBER ? NUMBERS : OF_BOOLEANS);
    }

    private void add(SampledContent content, Chars value, List<ValueType> candidates) {
        ValueType type = content.type;
        if (type != ValueType.STRING && (type == null || !scalar.isExactly(type, value))) {
            widen(content, value, candidates);
        }
        if (isExactNumber(content.type) && value.length() > 0) {
            noteDigits(content, value);
        } else if ((content.type == ValueType.DATE || content.type == ValueType.TIMESTAMP) && hasOddYear(value)) {
            content.type = ValueType.STRING;
        }
    }

    private void widen(SampledContent content, Chars value, List<ValueType> candidates) {
        if (value.length() > 0) {
            content.type = join(content.type, narrowest(value, candidates));
        }
    }

    static boolean isExactNumber(@Nullable ValueType type) {
        return type == ValueType.LONG || type == ValueType.BIG_INTEGER || type == ValueType.DECIMAL;
    }

    /** Notes the size of the number that the scalar has just parsed. */
    private void noteDigits(SampledContent content, Chars number) {
        int scale = scalar.scale();
        int sign = number.charAt(0) == '-' ? 1 : 0;
        int wholeDigits = number.charAt(sign) == '0' ? 0 : number.length() - sign - (scale == 0 ? 0 : scale + 1);
        content.scale = Math.max(content.scale, scale);
        content.wholeDigits = Math.max(content.wholeDigits, wholeDigits);
    }

    /** Databases differ in the years that they have beyond those of four digits. */
    private static boolean hasOddYear(Chars date) {
        return date.length() > 0 && (date.charAt(0) == '-' || date.charAt(4) != '-');
    }

    /** Returns whether the numbers fit the column that a typed target gives their type unasked. */
    static boolean fitsUsualColumn(SampledContent content) {
        int scale = content.type == ValueType.DECIMAL ? DataType.USUAL_SCALE : 0;
        return !isExactNumber(content.type)
                || (content.scale <= DataType.USUAL_SCALE && content.wholeDigits + scale <= MOST_DIGITS);
    }

    /** Returns the type for some values, which is text for numbers that no column of 38 digits holds. */
    static DataType columnFor(SampledContent content, ValueType type) {
        if (type == ValueType.STRING) {
            return DataType.STRING;
        }
        if (fitsUsualColumn(content)) {
            return DataType.of(type).withForm(DataType.Form.EXACT);
        }
        return content.wholeDigits + content.scale > MOST_DIGITS
                ? DataType.STRING
                : new DataType(type, DataType.Form.EXACT, DataType.UNBOUNDED, DataType.UNBOUNDED, content.scale);
    }

    private ValueType narrowest(Chars value, List<ValueType> candidates) {
        for (ValueType candidate : candidates) {
            if (scalar.isExactly(candidate, value)) {
                return candidate;
            }
        }
        return ValueType.STRING;
    }
}
