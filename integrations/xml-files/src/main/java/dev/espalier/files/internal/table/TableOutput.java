package dev.espalier.files.internal.table;

import dev.espalier.Group;
import dev.espalier.rows.RowSink;
import java.nio.file.Path;
import java.util.Map;

/** Takes the rows of a run into working files of one format. */
public interface TableOutput extends RowSink, AutoCloseable {
    /** Completes the files, once all rows are in, and returns each under the group that it is to be named after. */
    Map<Group, Path> finish();

    @Override
    void close();
}
