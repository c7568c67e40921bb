package dev.espalier.build.internal.values;

import dev.espalier.SchemaException;
import dev.espalier.ValueFormat;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.DerivedValues;
import dev.espalier.internal.cells.Spelling;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a value is made from a row. */
public sealed interface Formula extends Serializable {
    /** What formulas start from. */
    @FunctionalInterface
    interface Inputs {
        ColumnValues column(Column column);

        default ColumnValues wholeRows() {
            throw new SchemaException("A mapping takes columns, and not Value.row(). Name a column.");
        }

        default ColumnValues total(Total total) {
            throw new SchemaException("A count or a sum can only be the value of a path in a mapping.");
        }
    }

    /** Returns its value in each row. */
    ColumnValues bind(Inputs inputs);

    /** Returns the formulas that it is made of, for the same row. */
    default List<? extends Formula> parts() {
        return List.of();
    }

    /** Returns those of one kind among this formula and all inside it. */
    default <F extends Formula> Stream<F> all(Class<F> kind) {
        return Stream.concat(
                Stream.of(this).filter(kind::isInstance).map(kind::cast),
                parts().stream().flatMap(part -> part.all(kind)));
    }

    default boolean has(Class<? extends Formula> kind) {
        return all(kind).findAny().isPresent();
    }

    /** Returns whether it is the same in every row. */
    default boolean isConstant() {
        return !has(Column.class) && !has(WholeRow.class) && !has(Total.class);
    }

    /** A column, which is null if it is optional and no row has it. */
    record Column(String name, boolean optional) implements Formula {
        @Override
        public ColumnValues bind(Inputs inputs) {
            return inputs.column(this);
        }
    }

    /** The row itself. */
    record WholeRow() implements Formula {
        @Override
        public ColumnValues bind(Inputs inputs) {
            return inputs.wholeRows();
        }
    }

    /** The same value for every row. */
    record Constant(Object value) implements Formula {
        @Override
        public ColumnValues bind(Inputs inputs) {
            return DerivedValues.constant(value);
        }
    }

    /** The number of some other rows, or the sum of a value of each. */
    record Total(String rows, @Nullable Formula term) implements Formula {
        @Override
        public ColumnValues bind(Inputs inputs) {
            return inputs.total(this);
        }
    }

    /** The result of an XPath expression. */
    record Computed(String xpath, List<Column> parts) implements Formula {
        public static Computed of(String xpath) {
            return new Computed(xpath, new RowExpression(xpath).columns());
        }

        @Override
        public ColumnValues bind(Inputs inputs) {
            return new RowExpression(xpath).bind(inputs);
        }
    }

    /** A value, if a condition is true. */
    record Conditional(Formula value, Computed condition) implements Formula {
        @Override
        public ColumnValues bind(Inputs inputs) {
            ColumnValues values = value.bind(inputs);
            ColumnValues test = condition.bind(inputs);
            return DerivedValues.chosen(row -> RowExpression.isTrue(test.get(row)) ? values : null);
        }

        @Override
        public List<Formula> parts() {
            return List.of(value, condition);
        }
    }

    /** A value, or another where that is null or blank. */
    record Fallback(Formula first, Formula second) implements Formula {
        @Override
        public ColumnValues bind(Inputs inputs) {
            ColumnValues preferred = first.bind(inputs);
            ColumnValues other = second.bind(inputs);
            return DerivedValues.chosen(row -> isBlank(preferred.get(row)) ? other : preferred);
        }

        @Override
        public List<Formula> parts() {
            return List.of(first, second);
        }
    }

    /** A formula that changes the value of one other. */
    sealed interface Conversion extends Formula {
        Formula value();

        @Override
        default List<Formula> parts() {
            return List.of(value());
        }
    }

    /** A value that is written in the pattern of a {@link ValueFormat}. */
    record Printed(Formula value, String pattern) implements Conversion {
        public Printed {
            var unused = ValueFormat.of(pattern);
        }

        @Override
        public ColumnValues bind(Inputs inputs) {
            ValueFormat format = ValueFormat.of(pattern);
            return DerivedValues.formatted(value.bind(inputs), cell -> isBlank(cell) ? null : format.print(cell));
        }
    }

    /** Text that is read in the pattern of a {@link ValueFormat}. A number or date needs no reading, and stays. */
    record Parsed(Formula value, String pattern) implements Conversion {
        public Parsed {
            var unused = ValueFormat.of(pattern);
        }

        @Override
        public ColumnValues bind(Inputs inputs) {
            ValueFormat format = ValueFormat.of(pattern);
            return DerivedValues.formatted(
                    value.bind(inputs),
                    cell -> isBlank(cell)
                            ? null
                            : Spelling.of(cell instanceof String text ? format.parse(text) : cell));
        }
    }

    /** A value as the user's function spells it. */
    record Spelled(Formula value, Function<Object, @Nullable String> function) implements Conversion {
        @Override
        public ColumnValues bind(Inputs inputs) {
            return DerivedValues.formatted(value.bind(inputs), function);
        }
    }

    /** A value that asks for a CDATA section. */
    record CData(Formula value) implements Conversion {
        @Override
        public ColumnValues bind(Inputs inputs) {
            return value.bind(inputs);
        }
    }

    /** Returns whether a cell is null, or text with nothing but white space. */
    static boolean isBlank(@Nullable Object cell) {
        return cell == null || (cell instanceof String text && text.isBlank());
    }
}
