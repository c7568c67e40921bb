package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.DerivedValues;
import dev.espalier.build.internal.rows.InputTable;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.text.Messages;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The source of an attribute's or element's text: a column or a constant. Unless it has a format, a value is spelled
 * as XML Schema spells it, the same in every locale and time zone. Formats never see null. Immutable.
 */
public final class Value {
    private static final DateTimeFormatter ISO_DATE_AND_ANY_TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendPattern("[['T'][' ']")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("][XXX]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private final @Nullable String column;
    private final @Nullable Object constant;
    private final boolean optional;
    /** Makes a formatter for each use, as those of java.text are not thread-safe. */
    private final @Nullable Supplier<Function<Object, @Nullable String>> format;

    private Value(
            @Nullable String column,
            @Nullable Object constant,
            boolean optional,
            @Nullable Supplier<Function<Object, @Nullable String>> format) {
        this.column = column;
        this.constant = constant;
        this.optional = optional;
        this.format = format;
    }

    /** Returns a column, map key, record component or bean property. It is an error if no row has it. */
    public static Value column(String name) {
        return new Value(requireNonNull(name, "name"), null, false, null);
    }

    /** Returns a column that is null, and no error, if no row has it, as happens with maps that leave nulls out. */
    public static Value optionalColumn(String name) {
        return new Value(requireNonNull(name, "name"), null, true, null);
    }

    /** Returns the row itself, for rows that are strings, numbers or whole objects. */
    public static Value row() {
        return new Value(null, null, false, null);
    }

    /** Returns the same value for every row. */
    public static Value constant(Object value) {
        return new Value(null, requireNonNull(value, "value"), false, null);
    }

    /**
     * Returns this value in a {@link DecimalFormat} pattern, such as {@code 0.00}, with a full stop as the point and
     * halves rounded away from zero. It takes numbers, and text such as {@code 1234.5}.
     *
     * @throws IllegalArgumentException if the pattern is not valid
     */
    public Value asNumber(String pattern) {
        DecimalFormat prototype = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
        prototype.setRoundingMode(RoundingMode.HALF_UP);
        return new Value(column, constant, optional, () -> {
            DecimalFormat own = (DecimalFormat) prototype.clone();
            return value -> own.format(decimal(value));
        });
    }

    /**
     * Returns this value in a {@link DateTimeFormatter} pattern, such as {@code dd.MM.yyyy}. It takes dates, times and
     * timestamps, and text in their ISO 8601 forms. An instant is shown in UTC.
     *
     * @throws IllegalArgumentException if the pattern is not valid
     */
    public Value asDateTime(String pattern) {
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        return format(value -> formatter.format(temporal(value)));
    }

    /** Returns this value as a function spells it, which may give null. What it throws fails the build, naming the row. */
    public Value format(Function<Object, @Nullable String> formatter) {
        requireNonNull(formatter, "formatter");
        return new Value(column, constant, optional, () -> formatter);
    }

    private static BigDecimal decimal(Object value) {
        int maxDigits = ReadLimits.DEFAULT.maxDigits();
        String text = value.toString().strip();
        BigDecimal number;
        try {
            number = text.length() > maxDigits ? null : new BigDecimal(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("it is not a number such as 1234.56", e);
        }
        if (number == null || Math.abs((long) number.scale()) > maxDigits) {
            throw new IllegalArgumentException("it has more than " + Messages.count(maxDigits) + " digits");
        }
        return number;
    }

    private static TemporalAccessor temporal(Object value) {
        if (value instanceof Instant instant) {
            return instant.atZone(ZoneOffset.UTC);
        }
        if (value instanceof TemporalAccessor temporal) {
            return temporal;
        }
        String text = value.toString().strip();
        return (text.indexOf(':') == 2 ? DateTimeFormatter.ISO_TIME : ISO_DATE_AND_ANY_TIME).parse(text);
    }

    boolean isConstant() {
        return constant != null;
    }

    /** Returns the values in some rows, spelled for the type that a schema gives them, if any. */
    ColumnValues bind(InputTable rows, @Nullable DataType type) {
        ColumnValues cells;
        if (constant != null) {
            cells = DerivedValues.constant(constant);
        } else if (column == null) {
            cells = rows.wholeRows();
        } else if (optional) {
            cells = rows.findColumn(column).orElseGet(() -> DerivedValues.formatted(rows.wholeRows(), row -> null));
        } else {
            cells = rows.column(column);
        }
        if (format != null) {
            return DerivedValues.formatted(cells, format.get());
        }
        if (type != null && type.format() != null) {
            return DerivedValues.formatted(cells, type.format()::print);
        }
        boolean spelledByType =
                type != null && (type.form() == DataType.Form.HEX || type.valueType() == ValueType.DECIMAL);
        return spelledByType
                ? DerivedValues.formatted(cells, value -> Spelling.of(value, requireNonNull(type)))
                : cells;
    }
}
