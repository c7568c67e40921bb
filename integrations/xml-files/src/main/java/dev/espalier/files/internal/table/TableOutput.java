package dev.espalier.files.internal.table;

import dev.espalier.Group;
import dev.espalier.rows.RowSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Takes the rows of a run into working files of one format. It keeps no batch. */
public interface TableOutput extends RowSink, AutoCloseable {
    /** Completes the files, once all rows are in, and returns each under the group that it is to be named after. */
    Map<Group, Path> finish() throws IOException;

    @Override
    default boolean keepsBatches() {
        return false;
    }

    /** Ends any work on the files, so that they can be deleted. */
    @Override
    default void close() {}
}
