package dev.espalier.spark.internal.build;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.Location;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.spark.internal.rows.SparkTypes;
import dev.espalier.sql.SqlRowsReader;
import dev.espalier.sql.SqlTable;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of groups, linked by {@code _id} and {@code _parent_id}. A table's number is its place in the lists. */
record KeyedFeed(List<String> tables, List<StructType> structs) implements Feed {
    private static final int BATCH_BYTES = 128 << 10;

    @Override
    public Documents documents(HierarchicalSchema schema, HierarchyBuilder builder, SectionedFile rows) {
        return builder.from(new RowSource() {
            @Override
            public Cursor open(Group group) {
                return tables.contains(group.name()) ? cursor(group, rows) : () -> null;
            }

            // A row's place in one task's share would mean nothing to the user.
            @Override
            public String describe(Group group, long row) {
                return cellsOf(group, rows)
                        .skip(row - 1)
                        .findFirst()
                        .map(cells -> KeyedFeed.this.describe(group, cells))
                        .orElse("A row of \"" + group.name() + "\"");
            }
        });
    }

    @Override
    public LongStream keys(HierarchicalSchema schema, SectionedFile rows) {
        Group root = schema.groups().get(0);
        if (!tables.contains(root.name()) || indexOf(root, Column.Role.ID) < 0) {
            return Feed.madeUpKeys();
        }
        int id = indexOf(root, Column.Role.ID);
        int parent = indexOf(root, Column.Role.PARENT_ID);
        return cellsOf(root, rows)
                .filter(cells -> parent < 0 || cells[parent] == null)
                .mapToLong(cells -> {
                    if (cells[id] instanceof Number key) {
                        return key.longValue();
                    }
                    throw new DataException(describe(root, cells) + " has no key. Give each root row one.");
                });
    }

    private Stream<@Nullable Object[]> cellsOf(Group group, SectionedFile rows) {
        int table = tables.indexOf(group.name());
        return rows.read(table).map(bytes -> Shuffle.unpack(bytes, structs.get(table)));
    }

    private int indexOf(Group group, Column.Role role) {
        return group.findColumn(role)
                .map(column -> indexOf(group, column.name()))
                .orElse(-1);
    }

    private int indexOf(Group group, String column) {
        return UserTable.indexIn(structs.get(tables.indexOf(group.name())), column);
    }

    private String describe(Group group, @Nullable Object[] cells) {
        int id = indexOf(group, Column.Role.ID);
        return id < 0 || cells[id] == null
                ? "A row of \"" + group.name() + "\""
                : "The row of \"" + group.name() + "\" with the key " + cells[id];
    }

    private RowSource.Cursor cursor(Group group, SectionedFile rows) {
        SqlTable table = SparkTypes.tableOf(group);
        int[] given = table.columns().stream()
                .mapToInt(column -> indexOf(group, column.name()))
                .toArray();
        Iterator<@Nullable Object[]> unread = cellsOf(group, rows).iterator();
        SqlRowsReader reader = table.reader();
        @Nullable Object[] values = new Object[given.length];
        return () -> {
            while (unread.hasNext() && (reader.size() == 0 || reader.bytes() < BATCH_BYTES)) {
                @Nullable Object[] cells = unread.next();
                Arrays.setAll(values, column -> given[column] < 0 ? null : cells[given[column]]);
                try {
                    placeInstants(table, values);
                    reader.add(values);
                } catch (DataException | DateTimeException e) {
                    String reason = String.valueOf(e.getMessage()).replaceFirst("^Row \\d+ of \"[^\"]*\": ", "");
                    throw new DataException(Location.of(describe(group, cells)), reason);
                }
            }
            return reader.size() == 0 ? null : reader.build();
        };
    }

    /** An instant is written at the offset beside it, or in UTC if there is none. */
    private static void placeInstants(SqlTable table, @Nullable Object[] values) {
        for (int column = 1; column < values.length; column++) {
            if (values[column - 1] instanceof OffsetDateTime instant
                    && table.columns().get(column).holdsOffset()
                    && values[column] instanceof String offset) {
                values[column - 1] =
                        instant.withOffsetSameInstant(ZoneOffset.of(offset)).toLocalDateTime();
            }
        }
    }
}
