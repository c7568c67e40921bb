package dev.espalier.build.internal.rows;

import dev.espalier.DataException;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.text.Messages;
import org.jspecify.annotations.Nullable;

/** The values of one column, by row index. Not thread-safe. */
public interface ColumnValues extends Prefetchable {
    /** Returns a value as a Java object. */
    @Nullable
    Object get(int row);

    /** Lends the XML spelling of a value until the next call. */
    default @Nullable CharSequence text(int row) {
        Object value = get(row);
        return value == null ? null : Spelling.of(value);
    }

    default boolean isNull(int row) {
        return get(row) == null;
    }

    /** Returns an error that names the row and the column. */
    DataException fault(int row, String reason);

    /** The same text in every row. */
    record Constant(String value) implements ColumnValues {
        @Override
        public Object get(int row) {
            return value;
        }

        @Override
        public CharSequence text(int row) {
            return value;
        }

        @Override
        public DataException fault(int row, String reason) {
            return new DataException("Constant " + Messages.quote(value) + ": " + reason);
        }
    }
}
