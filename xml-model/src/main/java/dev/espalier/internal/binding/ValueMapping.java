package dev.espalier.internal.binding;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Format;
import dev.espalier.SchemaException;
import dev.espalier.ValueFormat;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.Boxing;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.rows.OffsetDate;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the text at a property's path into its values, and back. Immutable. */
public final class ValueMapping {
    private static final List<DataType> TEMPORALS = Stream.of(ValueType.TIMESTAMP, ValueType.DATE, ValueType.TIME)
            .map(DataType::of)
            .toList();

    private static final Boxing BOXING = new Boxing(OffsetDate::new);
    private static final Pattern PAST_NANOS = Pattern.compile("\\.\\d{9}0*+[1-9]");

    private final Property property;
    private final ValueClass values;
    private final @Nullable ValueFormat pattern;

    /** The type of the place in the document. */
    private final DataType given;

    /** The types of cell that the text is tried as; none if it stays text. */
    private final DataType[] cellTypes;

    /** Whether the member takes text as it is, even if that is blank. */
    private final boolean verbatim;

    private final DataType.WhiteSpace whiteSpace;

    /** Whether the place takes whatever the member holds. */
    private final boolean alwaysFits;

    private final boolean declaredFloating;

    /**
     * Maps a property that is not nested to values of the type that a schema or a column gives them.
     *
     * @throws SchemaException if no value of that type could fit
     */
    public ValueMapping(Property property, DataType given, ModuleAccess access) {
        Class<?> type = Property.boxed(property.type());
        Format declared = property.format();
        ValueFormat format = declared == null ? null : property.naming(() -> formatOf(declared, access));
        boolean converts = declared != null && declared.value().isEmpty();
        this.property = property;
        this.pattern = converts || given.format() != null ? null : format;
        this.values = converts && format != null
                ? new ValueClass(ValueType.STRING, text -> type.cast(format.parse((String) text)), format::print)
                : ValueClass.of(type, access).orElseThrow(property::unbindable);
        this.given = given.form() == DataType.Form.EXACT ? given.withForm(DataType.Form.STANDARD) : given;
        this.cellTypes = cellTypes(type, pattern == null ? given : DataType.of(pattern.valueType())).stream()
                .filter(cell -> cell.valueType() != ValueType.STRING)
                .toArray(DataType[]::new);
        this.verbatim = format == null && given.valueType() == ValueType.STRING && type.isAssignableFrom(String.class);
        this.whiteSpace = given.whiteSpace();
        this.declaredFloating = given.valueType().isFloating() && given.form() != DataType.Form.EXACT;
        this.alwaysFits =
                given.valueType() == ValueType.STRING || (format == null && values.natural() == given.valueType());
    }

    private static ValueFormat formatOf(Format declared, ModuleAccess access) {
        if (declared.value().isEmpty() == (declared.converter() == ValueFormat.Converter.class)) {
            throw new SchemaException("Give @Format either a pattern or a converter.");
        }
        try {
            return !declared.value().isEmpty()
                    ? ValueFormat.of(declared.value())
                    : ValueFormat.of((ValueFormat.Converter<?>)
                            access.handle(declared.converter().getDeclaredConstructor())
                                    .invoke());
        } catch (SchemaException | Error e) {
            throw e;
        } catch (NoSuchMethodException e) {
            throw new SchemaException(null, "Its converter needs a constructor without parameters.", e);
        } catch (Throwable e) {
            throw new SchemaException(null, "Cannot make its format: " + e.getMessage(), e);
        }
    }

    private List<DataType> cellTypes(Class<?> type, DataType given) {
        ValueType natural = values.natural();
        ValueType has = given.valueType();
        if ((type == Object.class && natural == null) || (natural == null && has.isTemporal())) {
            return List.of(given);
        }
        if (natural == ValueType.DECIMAL && (has == ValueType.STRING || has.isFloating())) {
            return List.of(DataType.of(natural), DataType.of(ValueType.DOUBLE));
        }
        if (has == ValueType.TIMESTAMP && type == LocalDate.class) {
            return List.of(natural == ValueType.STRING ? DataType.STRING : given);
        }
        if (natural == has) {
            // A strict class loses nothing, and 01234 may be a code that only looked like a number in the samples.
            boolean lenient = given.form() == DataType.Form.EXACT
                    && (!property.isStrict() || has.isTemporal() || has.isFloating());
            return List.of(lenient ? DataType.of(has) : given);
        }
        boolean isNumber = natural != null && (natural.isNumeric() || natural == ValueType.BOOLEAN);
        if (has == ValueType.STRING || natural == ValueType.STRING || (isNumber && has.isNumeric())) {
            return natural == null ? TEMPORALS : List.of(DataType.of(natural));
        }
        throw property.fault("is a " + property.type().getSimpleName() + ", but its values are of the type " + given
                + ". Change its type, or make it a String.");
    }

    /** Returns whether any text will do, so that nobody need note where it was. */
    public boolean takesAnyText() {
        return verbatim;
    }

    public boolean collapsesWhiteSpace() {
        return whiteSpace == DataType.WhiteSpace.COLLAPSE;
    }

    /**
     * Returns the value of some text, which is null if that is blank and the member is no text. In one piece it is too
     * long for the JIT compiler to copy into each caller, which reads records about 2% faster.
     *
     * @throws DataException without a place, if the text does not fit
     */
    public @Nullable Object parse(Chars text, Scalar scalar) {
        if (verbatim) {
            return whiteSpace.normalize(text.toString());
        }
        if (text.isBlank() && values.natural() != ValueType.BINARY) {
            return null;
        }
        try {
            // A format of the schema's takes the place of the member's.
            ValueFormat written = pattern == null ? given.format() : pattern;
            Chars standard = written == null ? text : new Chars().set(standard(written.parse(text)));
            Object cell = cellTypes.length == 0 ? standard.toString().strip() : null;
            for (int i = 0; cell == null && i < cellTypes.length; i++) {
                cell = BOXING.parse(cellTypes[i], standard, scalar);
            }
            if (cell instanceof Double || cell instanceof Float) {
                cell = unrounded((Number) cell, standard);
            }
            if (scalar.needsText()
                    && cell instanceof Temporal
                    && PAST_NANOS.matcher(standard).find()) {
                throw new IllegalArgumentException("Its digits past the nanosecond would be lost. Use String.");
            }
            if (cell != null) {
                return values.fromCell().apply(cell);
            }
        } catch (RuntimeException e) {
            throw misfit("a value of " + property.type().getSimpleName(), text, e);
        }
        boolean inferred = cellTypes[0].form() == DataType.Form.EXACT;
        throw misfit(Spelling.describe(cellTypes[0]) + (inferred ? " as the samples write it" : ""), text, null);
    }

    /** Where a grammar declares floating-point numbers, the nearest one is the value that the text means. */
    private Number unrounded(Number nearest, Chars text) {
        if (values.natural() == ValueType.DECIMAL) {
            return FloatingPoint.asDecimal(nearest, text);
        }
        boolean meant = declaredFloating && (nearest instanceof Double || given.valueType() == ValueType.FLOAT);
        if (!meant && !FloatingPoint.keepsDigits(nearest, text)) {
            throw new IllegalArgumentException("It would be rounded to " + nearest + ". Use BigDecimal.");
        }
        return nearest;
    }

    /** Returns what a pattern has read, as XML Schema spells it. */
    private String standard(Object read) {
        boolean whole = values.natural() != ValueType.DECIMAL && values.natural() != null;
        return Spelling.of(whole && read instanceof BigDecimal number ? number.stripTrailingZeros() : read);
    }

    private DataException misfit(String needed, Chars text, @Nullable Exception cause) {
        return new DataException(
                null, property + " needs " + needed + ", found " + Messages.quote(text) + "." + why(cause), cause);
    }

    /** Returns whether a date or timestamp, which a member of the type Temporal may hold, needs no check. */
    private boolean isOfGivenKind(Object value) {
        return property.format() == null
                && (given.valueType() == ValueType.DATE
                        ? value instanceof LocalDate
                        : given.valueType() == ValueType.TIMESTAMP
                                && (value instanceof LocalDateTime
                                        || (value instanceof OffsetDateTime moment
                                                && moment.getOffset().getTotalSeconds() % 60 == 0)));
    }

    private static String why(@Nullable Exception cause) {
        return cause == null ? "" : " " + Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }

    /** Returns whether {@link #formatted} does anything. */
    public boolean hasOwnSpelling() {
        return pattern != null || !values.toCell().equals(ValueClass.SAME);
    }

    /** Returns a value as the member's format spells it, or else an object that {@link Spelling} can spell. */
    public Object formatted(Object value) {
        if (pattern != null && value instanceof TemporalAccessor) {
            return pattern.print(value);
        }
        Object cell = values.toCell().apply(value);
        return pattern == null ? cell : pattern.print(cell);
    }

    /**
     * Returns the text of a value, which is good until the printer is used again.
     *
     * @throws DataException without a place, if it is not of the type of its place
     */
    public CharSequence print(Object value, Scalar scalar, Printer printer) {
        return verbatim && value instanceof String text ? text : spell(value, scalar, printer);
    }

    private CharSequence spell(Object value, Scalar scalar, Printer printer) {
        CharSequence text;
        try {
            text = Spelling.lend(hasOwnSpelling() ? formatted(value) : value, given, printer);
        } catch (RuntimeException e) {
            throw new DataException(null, property + " cannot be written." + why(e), e);
        }
        if (!alwaysFits
                && !isOfGivenKind(value)
                && !scalar.fits(given, text instanceof Chars lent ? lent : new Chars().set(text.toString()))) {
            throw new DataException(property + " is " + Messages.quote(text) + ", but the schema needs "
                    + Spelling.describe(given) + ".");
        }
        return given.format() == null ? text : given.format().print(text.toString());
    }
}
