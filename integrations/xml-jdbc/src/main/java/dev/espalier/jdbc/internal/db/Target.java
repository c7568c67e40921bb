package dev.espalier.jdbc.internal.db;

import dev.espalier.Column;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlTable;
import java.util.BitSet;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table in the database that takes the rows of a group, or some of their columns.
 *
 * @param name its name in the database for now
 * @param columns the name for now of each column that it has, by its index in the group's table
 * @param guarded whether its foreign key is already in force
 */
public record Target(String name, SqlTable table, Map<Integer, String> columns, boolean guarded) {
    /** The column that tells the source of rows that have no key: those of views, and rejects. */
    public static final String ORDINAL = "_source_ordinal";

    /** Returns whether the table ends in {@link #ORDINAL}. */
    public boolean hasOrdinal() {
        return table.group().indexOf(Column.Role.ID) < 0;
    }

    /** Returns the names of some of the table's columns, and then {@link #ORDINAL} if it has that. */
    Stream<String> names(int[] indexes) {
        return Stream.concat(
                IntStream.of(indexes).mapToObj(columns::get), hasOrdinal() ? Stream.of(ORDINAL) : Stream.empty());
    }

    /** Returns the columns that some rows may fill. Leaving out the rest spares most of the work for a wide table. */
    BitSet filledBy(SqlRows rows) {
        BitSet filled = new BitSet();
        for (int column = rows.nextColumn(0); column >= 0; column = rows.nextColumn(column + 1)) {
            filled.set(column, columns.containsKey(column));
        }
        return filled;
    }
}
