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
        if (value.length() > DataType.USUAL_SCALE && content.type == ValueType.DECIMAL) {
            noteScale(content, value);
        }
    }

    private void widen(SampledContent content, Chars value, List<ValueType> candidates) {
        if (value.length() > 0) {
            content.type = join(content.type, narrowest(value, candidates));
        }
    }

    private static void noteScale(SampledContent content, Chars decimal) {
        int point = decimal.toString().indexOf('.');
        int scale = point < 0 ? 0 : decimal.length() - point - 1;
        content.unusualScale = Math.max(content.unusualScale, scale > DataType.USUAL_SCALE ? scale : 0);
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
