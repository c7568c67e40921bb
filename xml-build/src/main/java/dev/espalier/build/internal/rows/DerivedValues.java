package dev.espalier.build.internal.rows;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.internal.text.Messages;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A column whose values are made from those of another. */
public final class DerivedValues implements ColumnValues {
    private final ColumnValues source;
    private final IntFunction<@Nullable CharSequence> text;

    DerivedValues(ColumnValues source, IntFunction<@Nullable CharSequence> text) {
        this.source = source;
        this.text = text;
    }

    /** Returns one Java value for every row. */
    public static ColumnValues constant(Object value) {
        InputTable single = new ObjectTable(List.of(), row -> "Constant " + Messages.quote(value.toString()));
        return new ObjectValues(single, "") {
            @Override
            public void prefetch(int[] rows, int from, int to) {}

            @Override
            Object read(int row) {
                return value;
            }
        };
    }

    /** Returns the Java values that a function gives, with errors that name another column. */
    public static ColumnValues computed(ColumnValues blamed, IntFunction<@Nullable Object> value) {
        return new ColumnValues() {
            @Override
            public @Nullable Object get(int row) {
                return value.apply(row);
            }

            @Override
            public DataException fault(int row, String reason) {
                return blamed.fault(row, reason);
            }
        };
    }

    /** Returns in each row the value of the column that a function chooses, or null if it chooses none. */
    public static ColumnValues chosen(IntFunction<@Nullable ColumnValues> choice) {
        return new ColumnValues() {
            @Override
            public @Nullable Object get(int row) {
                ColumnValues column = choice.apply(row);
                return column == null ? null : column.get(row);
            }

            @Override
            public @Nullable CharSequence text(int row) {
                ColumnValues column = choice.apply(row);
                return column == null ? null : column.text(row);
            }

            @Override
            public DataException fault(int row, String reason) {
                return requireNonNull(choice.apply(row)).fault(row, reason);
            }
        };
    }

    /** Returns the value of one row in every row. */
    public static ColumnValues ofRow(ColumnValues source, int row) {
        return new ColumnValues() {
            @Override
            public @Nullable Object get(int any) {
                return Objects.toString(source.text(row), null);
            }

            @Override
            public DataException fault(int any, String reason) {
                return source.fault(row, reason);
            }
        };
    }

    /** Returns a column with the empty string in place of null. */
    public static ColumnValues emptyForNull(ColumnValues source) {
        return new DerivedValues(source, row -> Objects.requireNonNullElse(source.text(row), ""));
    }

    /** Returns a column whose values that are not null go through a format. */
    public static ColumnValues formatted(ColumnValues source, Function<Object, @Nullable String> format) {
        return new DerivedValues(source, row -> {
            Object value = source.get(row);
            try {
                return value == null ? null : format.apply(value);
            } catch (RuntimeException e) {
                String start = e instanceof DataException
                        ? ""
                        : "Cannot format " + Messages.quote(String.valueOf(value)) + ": ";
                DataException fault = source.fault(row, start + e.getMessage());
                fault.addSuppressed(e);
                throw fault;
            }
        });
    }

    @Override
    public @Nullable Object get(int row) {
        return Objects.toString(text(row), null);
    }

    @Override
    public @Nullable CharSequence text(int row) {
        return text.apply(row);
    }

    @Override
    public void prefetch(int[] rows, int from, int to) {
        source.prefetch(rows, from, to);
    }

    @Override
    public DataException fault(int row, String reason) {
        return source.fault(row, reason);
    }
}
