package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.ValueFormat;
import dev.espalier.ValueType;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.DerivedValues;
import dev.espalier.build.internal.rows.InputTable;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.internal.cells.Spelling;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The source of an attribute's or element's text, in a {@link Mapping} or a {@link Fragment}. Unless it has a format, a
 * value is spelled as XML Schema spells it, the same in every locale and time zone. Formats never see null. Immutable.
 *
 * <pre>{@code
 * Value.column("amount").as("0.00");
 * Value.column("bic").orElse(Value.constant("NOTPROVIDED"));
 * Value.xpath("$quantity * $price").when("$status != 'void'");
 * }</pre>
 */
public final class Value {
    final Formula formula;

    private Value(Formula formula) {
        this.formula = formula;
    }

    /**
     * Returns a column, map key, record component or bean property. Unless one has exactly this name, case and
     * separators do not count: {@code dueDate} finds {@code DUE_DATE}. It is an error if no row has it.
     */
    public static Value column(String name) {
        return new Value(new Formula.Column(requireNonNull(name, "name"), false));
    }

    /** Returns a column that is null, and no error, if no row has it, as happens with maps that leave nulls out. */
    public static Value optionalColumn(String name) {
        return new Value(new Formula.Column(requireNonNull(name, "name"), true));
    }

    /** Returns the row itself, for a fragment whose rows are strings, numbers or whole objects. */
    public static Value row() {
        return new Value(new Formula.WholeRow());
    }

    /** Returns the same value for every row. */
    public static Value constant(Object value) {
        return new Value(new Formula.Constant(requireNonNull(value, "value")));
    }

    /**
     * Returns the result of an XPath 1.0 expression, in which {@code $name} is that column as text. Arithmetic is done
     * in decimals. The result is null if it is empty, or computed from a null.
     *
     * @throws SchemaException if it is not XPath 1.0, or has a path
     */
    public static Value xpath(String expression) {
        return new Value(Formula.Computed.of(expression));
    }

    /**
     * Returns, in a mapping, the number of some rows: of those below the nearest row that holds both them and the path.
     *
     * @param rows the name of a table, or the end of its section's path
     */
    public static Value count(String rows) {
        return new Value(new Formula.Total(requireNonNull(rows, "rows"), null));
    }

    /** Returns, in a mapping, the exact sum of a value over the rows that {@link #count} would count. */
    public static Value sum(String rows, Value term) {
        return new Value(new Formula.Total(requireNonNull(rows, "rows"), term.formula));
    }

    /**
     * Returns this value written in the pattern of a {@link ValueFormat}, such as {@code 0.00} or {@code dd.MM.yyyy}. A
     * number with too many digits fails the build, unless the pattern ends in {@code rounded}.
     *
     * @throws IllegalArgumentException if the pattern is not valid
     */
    public Value as(String pattern) {
        return new Value(new Formula.Printed(formula, pattern));
    }

    /**
     * Returns this text read in the pattern of a {@link ValueFormat}, for a table that has {@code 31.12.2024} or {@code
     * 1.234,50}.
     *
     * @throws IllegalArgumentException if the pattern is not valid
     */
    public Value from(String pattern) {
        return new Value(new Formula.Parsed(formula, pattern));
    }

    /** Returns this value in a pattern for numbers, as {@link #as} does, which rounds only if the pattern says so. */
    public Value asNumber(String pattern) {
        return format(ValueFormat.number(pattern)::print);
    }

    /** Returns this value in a pattern for dates and times, as {@link #as} does. An instant is shown in UTC. */
    public Value asDateTime(String pattern) {
        return format(ValueFormat.dateTime(pattern)::print);
    }

    /** Returns this value as a function spells it, which may give null. What it throws fails the build, naming the row. */
    public Value format(Function<Object, @Nullable String> formatter) {
        return new Value(new Formula.Spelled(formula, requireNonNull(formatter, "formatter")));
    }

    /** Returns this value in a CDATA section, as the text of an element. Any text can be, {@code ]]>} included. */
    public Value asCData() {
        return new Value(new Formula.CData(formula));
    }

    /** Returns this value, or another in the rows where this is null or blank. */
    public Value orElse(Value fallback) {
        return new Value(new Formula.Fallback(formula, fallback.formula));
    }

    /**
     * Returns this value in the rows where an {@linkplain #xpath expression} is true, and null in the others.
     *
     * @throws SchemaException if it is not XPath 1.0, or has a path
     */
    public Value when(String condition) {
        return new Value(new Formula.Conditional(formula, Formula.Computed.of(condition)));
    }

    /** Returns the values in some rows, spelled for the type that a schema gives them, if any. */
    ColumnValues bind(InputTable rows, @Nullable DataType type) {
        ColumnValues cells = formula.bind(new Formula.Inputs() {
            @Override
            public ColumnValues column(Formula.Column column) {
                return !column.optional()
                        ? rows.column(column.name())
                        : rows.findColumn(column.name())
                                .orElseGet(() -> DerivedValues.formatted(rows.wholeRows(), row -> null));
            }

            @Override
            public ColumnValues wholeRows() {
                return rows.wholeRows();
            }
        });
        if (type != null
                && type.format() != null
                && !formula.has(Formula.Printed.class)
                && !formula.has(Formula.Spelled.class)) {
            return DerivedValues.formatted(cells, type.format()::print);
        }
        boolean spelledByType =
                type != null && (type.form() == DataType.Form.HEX || type.valueType() == ValueType.DECIMAL);
        return spelledByType
                ? DerivedValues.formatted(cells, value -> Spelling.of(value, requireNonNull(type)))
                : cells;
    }
}
