package dev.espalier.spark.internal.build;

import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.schema.HierarchicalSchema;
import java.io.Serializable;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;

/** Hands the rows of one task to the library's builder. */
interface Feed extends Serializable {
    /** Returns the names of the tables; the place of each is the number of its section in the spool. */
    List<String> tables();

    Documents documents(HierarchicalSchema schema, HierarchyBuilder builder, SectionedFile rows);

    /** Returns a number for each of those documents in turn, which no document of any task shares. */
    LongStream keys(HierarchicalSchema schema, SectionedFile rows);

    /** Returns numbers for documents that have no keys of their own. */
    static LongStream madeUpKeys() {
        return LongStream.iterate(((long) TaskContext.getPartitionId() << Integer.SIZE) + 1, key -> key + 1);
    }
}
