package dev.espalier.internal.binding;

import static java.util.Map.entry;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.CellParser;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.rows.OffsetDate;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the values of one property are made of the text at its path. Immutable. */
public final class ValueMapping {
    /** A class of values: the type of cell that suits it, if one does, and how it is made of what that cell gives. */
    private record Kind(@Nullable ValueType natural, UnaryOperator<Object> convert) {}

    private static final List<DataType> TEMPORALS = Stream.of(ValueType.TIMESTAMP, ValueType.DATE, ValueType.TIME)
            .map(DataType::of)
            .toList();

    private static final Map<Class<?>, Kind> KNOWN = Map.ofEntries(
            as(String.class, ValueType.STRING),
            as(Object.class, null),
            as(Temporal.class, null),
            as(Boolean.class, ValueType.BOOLEAN),
            as(Integer.class, ValueType.INT),
            as(Long.class, ValueType.LONG),
            as(BigInteger.class, ValueType.BIG_INTEGER),
            as(BigDecimal.class, ValueType.DECIMAL),
            as(Float.class, ValueType.FLOAT),
            as(Double.class, ValueType.DOUBLE),
            as(byte[].class, ValueType.BINARY),
            from(
                    LocalDate.class,
                    ValueType.DATE,
                    cell -> cell instanceof OffsetDate day ? day.date() : LocalDate.from((Temporal) cell)),
            from(LocalTime.class, ValueType.TIME, cell -> LocalTime.from((Temporal) cell)),
            from(LocalDateTime.class, ValueType.TIMESTAMP, cell -> LocalDateTime.from((Temporal) cell)),
            from(OffsetDate.class, ValueType.DATE, cell -> zoned(cell, OffsetDate.class)),
            from(OffsetTime.class, ValueType.TIME, cell -> zoned(cell, OffsetTime.class)),
            from(OffsetDateTime.class, ValueType.TIMESTAMP, cell -> zoned(cell, OffsetDateTime.class)),
            from(
                    ZonedDateTime.class,
                    ValueType.TIMESTAMP,
                    cell -> zoned(cell, OffsetDateTime.class).toZonedDateTime()),
            from(
                    Instant.class,
                    ValueType.TIMESTAMP,
                    cell -> zoned(cell, OffsetDateTime.class).toInstant()),
            entry(Short.class, parsed(Short::valueOf)),
            entry(Byte.class, parsed(Byte::valueOf)),
            entry(Duration.class, parsed(Duration::parse)),
            entry(Period.class, parsed(Period::parse)),
            entry(Year.class, parsed(Year::parse)),
            entry(YearMonth.class, parsed(YearMonth::parse)),
            entry(MonthDay.class, parsed(MonthDay::parse)),
            entry(UUID.class, parsed(UUID::fromString)),
            entry(URI.class, parsed(URI::create)),
            entry(Currency.class, parsed(Currency::getInstance)));

    private final Property property;
    private final UnaryOperator<Object> convert;

    /** The types of cell that the text is tried as; none if it stays text. */
    private final DataType[] cellTypes;

    /** Whether the member takes text as it is, even if that is blank. */
    private final boolean verbatim;

    /**
     * Maps a property that is not nested to values of the type that a schema or a column gives them.
     *
     * @throws SchemaException if no value of that type could fit
     */
    public ValueMapping(Property property, DataType given) {
        Class<?> type = property.boxedType();
        Kind kind = type.isEnum() ? ofEnum(type) : KNOWN.get(type);
        if (kind == null) {
            throw property.unbindable();
        }
        this.property = property;
        this.convert = kind.convert;
        this.cellTypes = cellTypes(type, kind.natural, given).stream()
                .filter(cell -> cell.valueType() != ValueType.STRING)
                .toArray(DataType[]::new);
        this.verbatim = given.valueType() == ValueType.STRING && type.isAssignableFrom(String.class);
    }

    private List<DataType> cellTypes(Class<?> type, @Nullable ValueType natural, DataType given) {
        ValueType has = given.valueType();
        if (type == Object.class || (type == Temporal.class && has.isTemporal())) {
            return List.of(given);
        }
        if (has == ValueType.TIMESTAMP && (type == LocalDate.class || type == LocalTime.class)) {
            return List.of(given);
        }
        if (natural == has) {
            return List.of(given.form() == DataType.Form.EXACT ? DataType.of(has) : given);
        }
        boolean isNumber = natural != null && (natural.isNumeric() || natural == ValueType.BOOLEAN);
        if (has == ValueType.STRING || natural == ValueType.STRING || (isNumber && has.isNumeric())) {
            return natural == null ? TEMPORALS : List.of(DataType.of(natural));
        }
        throw property.fault("is a " + property.type().getSimpleName() + ", but its values are of the type " + given
                + ". Change its type, or make it a String.");
    }

    /** Returns whether a class is no record or bean of the user's. */
    static boolean isValue(Class<?> type) {
        return KNOWN.containsKey(type)
                || type.isEnum()
                || type.isArray()
                || type.getName().matches("javax?\\..*");
    }

    private static Map.Entry<Class<?>, Kind> as(Class<?> type, @Nullable ValueType natural) {
        return entry(type, new Kind(natural, cell -> cell));
    }

    private static Map.Entry<Class<?>, Kind> from(Class<?> type, ValueType natural, UnaryOperator<Object> convert) {
        return entry(type, new Kind(natural, convert));
    }

    private static Kind parsed(Function<String, Object> parser) {
        return new Kind(ValueType.STRING, text -> parser.apply((String) text));
    }

    private static <T> T zoned(Object cell, Class<T> type) {
        if (!type.isInstance(cell)) {
            throw new IllegalArgumentException(
                    "It has no offset, and none is guessed. Use a local type, or Temporal for both kinds.");
        }
        return type.cast(cell);
    }

    /** A constant is found by its text, its name, or either whatever the case and separators. */
    private static Kind ofEnum(Class<?> type) {
        Map<String, Object> exact = new HashMap<>();
        Map<String, Set<Object>> loose = new HashMap<>();
        List<Object> constants = List.of(type.getEnumConstants());
        constants.forEach(constant -> exact.put(((Enum<?>) constant).name(), constant));
        constants.forEach(constant -> exact.put(constant.toString(), constant));
        exact.forEach((text, constant) -> loose.computeIfAbsent(NameChoices.folded(text), unused -> new HashSet<>())
                .add(constant));
        return parsed(text -> {
            Object constant = exact.get(text);
            Set<Object> near =
                    constant != null ? Set.of(constant) : loose.getOrDefault(NameChoices.folded(text), Set.of());
            if (near.size() != 1) {
                throw new IllegalArgumentException("Its constants are "
                        + Messages.list(constants.stream().map(Object::toString).toList()) + ".");
            }
            return near.iterator().next();
        });
    }

    /** Returns whether any text will do, so that nobody need note where it was. */
    public boolean takesAnyText() {
        return verbatim;
    }

    /**
     * Returns the value of some text, which is null if that is blank and the member is no text.
     *
     * @throws DataException without a place, if the text does not fit
     */
    public @Nullable Object parse(Chars text, CellParser cells) {
        if (verbatim) {
            return text.toString();
        }
        if (text.isBlank()) {
            return null;
        }
        Object cell = cellTypes.length == 0 ? text.toString().strip() : null;
        for (int i = 0; cell == null && i < cellTypes.length; i++) {
            cell = cells.parse(cellTypes[i], text);
        }
        if (cell == null) {
            throw misfit(Spelling.describe(cellTypes[0]), text, null);
        }
        try {
            return convert.apply(cell);
        } catch (RuntimeException e) {
            throw misfit("a value of " + property.type().getSimpleName(), text, e);
        }
    }

    private DataException misfit(String needed, Chars text, @Nullable Exception cause) {
        String why = cause == null ? "" : " " + Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        return new DataException(
                null, property + " needs " + needed + ", found " + Messages.quote(text) + "." + why, cause);
    }
}
