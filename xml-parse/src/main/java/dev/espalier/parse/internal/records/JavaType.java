package dev.espalier.parse.internal.records;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.records.Choices;
import dev.espalier.internal.records.Property;
import dev.espalier.internal.text.Messages;
import dev.espalier.rows.OffsetDate;
import dev.espalier.rows.RowBatch;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Currency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a Java class come out of cells.
 *
 * @param natural the type of column that suits it; null if any does
 */
record JavaType(@Nullable ValueType natural, CellReader reader) {

    /** Reads a cell that is not null. */
    @FunctionalInterface
    interface CellReader {
        @Nullable
        Object read(RowBatch batch, int row, int column);
    }

    private static final Map<Class<?>, JavaType> KNOWN = Map.ofEntries(
            known(String.class, null, RowBatch::getString),
            known(Object.class, null, RowBatch::get),
            known(Temporal.class, null, RowBatch::get),
            known(Boolean.class, ValueType.BOOLEAN, RowBatch::getBoolean),
            known(Integer.class, ValueType.INT, RowBatch::getInt),
            known(Long.class, ValueType.LONG, RowBatch::getLong),
            known(BigInteger.class, ValueType.BIG_INTEGER, RowBatch::getBigInteger),
            known(BigDecimal.class, ValueType.DECIMAL, RowBatch::getDecimal),
            known(Float.class, ValueType.FLOAT, RowBatch::get),
            known(Double.class, ValueType.DOUBLE, RowBatch::getDouble),
            known(byte[].class, ValueType.BINARY, RowBatch::getBytes),
            known(LocalDate.class, ValueType.DATE, RowBatch::getDate),
            known(LocalTime.class, ValueType.TIME, RowBatch::getTime),
            known(LocalDateTime.class, ValueType.TIMESTAMP, RowBatch::getTimestamp),
            known(OffsetDate.class, ValueType.DATE, JavaType::withOffset),
            known(OffsetTime.class, ValueType.TIME, JavaType::withOffset),
            known(OffsetDateTime.class, ValueType.TIMESTAMP, JavaType::withOffset),
            known(
                    ZonedDateTime.class,
                    ValueType.TIMESTAMP,
                    (batch, row, column) -> ((OffsetDateTime) withOffset(batch, row, column)).toZonedDateTime()),
            known(
                    Instant.class,
                    ValueType.TIMESTAMP,
                    (batch, row, column) -> ((OffsetDateTime) withOffset(batch, row, column)).toInstant()),
            parsed(Short.class, Short::valueOf),
            parsed(Byte.class, Byte::valueOf),
            parsed(Duration.class, Duration::parse),
            parsed(Period.class, Period::parse),
            parsed(Year.class, Year::parse),
            parsed(YearMonth.class, YearMonth::parse),
            parsed(MonthDay.class, MonthDay::parse),
            parsed(UUID.class, UUID::fromString),
            parsed(URI.class, URI::create),
            parsed(Currency.class, Currency::getInstance));

    private static Map.Entry<Class<?>, JavaType> known(Class<?> type, @Nullable ValueType natural, CellReader reader) {
        return Map.entry(type, new JavaType(natural, reader));
    }

    private static Map.Entry<Class<?>, JavaType> parsed(Class<?> type, Function<String, Object> parser) {
        return Map.entry(type, parsedBy(parser));
    }

    private static JavaType parsedBy(Function<String, Object> parser) {
        return new JavaType(null, (batch, row, column) -> {
            String text = requireNonNull(batch.getString(row, column)).strip();
            return text.isEmpty() ? null : parser.apply(text);
        });
    }

    private static Object withOffset(RowBatch batch, int row, int column) {
        if (batch.getOffset(row, column) == null) {
            throw new IllegalArgumentException(
                    "It has no offset, and none is guessed. Use a local type, or Temporal for both kinds.");
        }
        return requireNonNull(batch.get(row, column));
    }

    static JavaType of(Property property) {
        Class<?> type = property.type();
        JavaType known = type.isEnum() ? ofEnum(type) : KNOWN.get(property.boxedType());
        if (known == null) {
            throw property.fault(
                    "is a " + type.getSimpleName() + ", which cannot be bound. Use text, a number, a boolean, an enum,"
                            + " a java.time type, byte[], a record or a bean, or a List or Optional of one.");
        }
        return known;
    }

    /** A constant is found by its text, its name, or either whatever the case and separators. */
    private static JavaType ofEnum(Class<?> type) {
        Map<String, Object> exact = new HashMap<>();
        Map<String, Set<Object>> loose = new HashMap<>();
        List<Object> constants = List.of(type.getEnumConstants());
        constants.forEach(constant -> exact.put(((Enum<?>) constant).name(), constant));
        constants.forEach(constant -> exact.put(constant.toString(), constant));
        exact.forEach((text, constant) -> loose.computeIfAbsent(Choices.folded(text), unused -> new HashSet<>())
                .add(constant));
        return parsedBy(text -> {
            Object constant = exact.get(text);
            Set<Object> near = constant != null ? Set.of(constant) : loose.getOrDefault(Choices.folded(text), Set.of());
            if (near.size() != 1) {
                throw new IllegalArgumentException("Its constants are "
                        + Messages.list(constants.stream().map(Object::toString).toList()) + ".");
            }
            return near.iterator().next();
        });
    }

    /**
     * Returns the type in which a property needs the cells of a column.
     *
     * @throws SchemaException if no value of the column's own type could fit
     */
    DataType cellType(Property property, DataType given) {
        ValueType has = given.valueType();
        if (natural == null ? !property.type().equals(Temporal.class) || has.isTemporal() : natural == has) {
            return natural != null && given.form() == DataType.Form.EXACT ? DataType.of(has) : given;
        }
        if (has == ValueType.TIMESTAMP
                && (property.type().equals(LocalDate.class) || property.type().equals(LocalTime.class))) {
            return given;
        }
        boolean converts = has == ValueType.STRING
                || (natural != null && has.isNumeric() && (natural.isNumeric() || natural == ValueType.BOOLEAN));
        if (natural == null && converts) {
            return DataType.of(ValueType.TIMESTAMP);
        }
        if (natural == null || !converts) {
            throw property.fault("is a " + property.type().getSimpleName() + ", but its values are of the type " + given
                    + ". Change its type, or make it a String.");
        }
        return DataType.of(natural);
    }

    /** Returns what reads a column whose type is the {@link #cellType}. */
    <C> Getter<C> getter(Property property, int column) {
        return (context, batch, row) -> {
            try {
                return Internals.cells(batch).isNull(row, column) ? null : reader.read(batch, row, column);
            } catch (IllegalArgumentException | DateTimeException e) {
                throw misfit(property, batch.getString(row, column), Objects.requireNonNullElse(e.getMessage(), ""));
            }
        };
    }

    static DataException misfit(Property property, @Nullable String value, String why) {
        return new DataException(
                (property + " needs a value of " + property.type().getSimpleName() + ", found "
                                + Messages.quote(String.valueOf(value)) + ". " + why)
                        .strip());
    }
}
