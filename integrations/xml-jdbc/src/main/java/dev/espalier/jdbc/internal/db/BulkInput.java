package dev.espalier.jdbc.internal.db;

import static java.util.Objects.requireNonNull;

import dev.espalier.rows.Utf8Cells;
import dev.espalier.sql.SqlRows;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** A database's quick way in for CSV. */
interface BulkInput {
    /** Returns how many bytes are worth a statement. */
    int chunkBytes();

    /** Adds the values of a column to some cells, as the database reads them. */
    void spell(SqlRows rows, int column, Utf8Cells into);

    /** Puts rows, which have the given columns and then any ordinal, into a table. */
    void copy(Target target, int[] columns, List<CsvLines> rows) throws SQLException;

    /** Spells a column whose values the database does not take in XML's spelling. */
    static void spellEach(SqlRows rows, int column, Utf8Cells into, Function<Object, String> spelling) {
        for (int row = rows.nextValue(0, column); row >= 0; row = rows.nextValue(row + 1, column)) {
            into.add(row, spelling.apply(requireNonNull(rows.get(row, column))));
        }
    }
}
