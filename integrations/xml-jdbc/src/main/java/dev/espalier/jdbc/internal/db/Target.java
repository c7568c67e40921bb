package dev.espalier.jdbc.internal.db;

import dev.espalier.Column;
import dev.espalier.sql.SqlRows;
import dev.espalier.sql.SqlTable;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table that takes rows.
 *
 * @param name its name in the database for now
 * @param guarded whether its foreign key is already in force
 */
public record Target(String name, SqlTable table, boolean guarded) {
    /** The column that tells the source of rows that have no key: those of views, and rejects. */
    public static final String ORDINAL = "_source_ordinal";

    /** Returns whether the table ends in {@link #ORDINAL}. */
    public boolean hasOrdinal() {
        return table.group().indexOf(Column.Role.ID) < 0;
    }

    /** Returns the names of some of the table's columns, and then {@link #ORDINAL} if it has that. */
    Stream<String> names(int[] columns) {
        return Stream.concat(
                IntStream.of(columns)
                        .mapToObj(column -> table.columns().get(column).name()),
                hasOrdinal() ? Stream.of(ORDINAL) : Stream.empty());
    }

    /** Returns the columns that some rows may fill. Leaving out the rest spares most of the work for a wide table. */
    static BitSet filledBy(SqlRows rows) {
        BitSet filled = new BitSet();
        IntStream.range(0, rows.table().columns().size())
                .filter(rows::mayHaveValues)
                .forEach(filled::set);
        return filled;
    }
}
