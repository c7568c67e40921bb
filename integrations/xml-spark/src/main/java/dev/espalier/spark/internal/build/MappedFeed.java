package dev.espalier.spark.internal.build;

import static org.apache.spark.sql.functions.struct;

import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import dev.espalier.schema.HierarchicalSchema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of a user's own tables, which a mapping places. A table's number is its place in the lists. */
record MappedFeed(Mapping mapping, List<String> tables, List<StructType> structs) implements Feed {
    @Override
    public Documents documents(HierarchicalSchema schema, HierarchyBuilder builder, SectionedFile rows) {
        Map<String, Iterable<Map<String, @Nullable Object>>> byName = new HashMap<>();
        for (int i = 0; i < tables.size(); i++) {
            int table = i;
            StructType struct = structs.get(table);
            byName.put(
                    tables.get(table),
                    () -> rows.read(table).map(bytes -> asMap(bytes, struct)).iterator());
        }
        return builder.from(mapping, byName);
    }

    private static Map<String, @Nullable Object> asMap(byte[] bytes, StructType struct) {
        @Nullable Object[] cells = Shuffle.unpack(bytes, struct);
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (int column = 0; column < cells.length; column++) {
            row.put(struct.fields()[column].name(), cells[column]);
        }
        return row;
    }

    @Override
    public LongStream keys(HierarchicalSchema schema, SectionedFile rows) {
        return Feed.madeUpKeys();
    }
}
