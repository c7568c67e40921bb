package dev.espalier.cli;

import dev.espalier.Group;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The formats in which {@code flatten} writes groups. A format's library is loaded only when it is opened. */
enum TableFormat {
    CSV,
    JSONL,
    PARQUET,
    XLSX;

    /** Takes the rows of a run into the drafts of a folder. */
    interface Output extends RowSink, AutoCloseable {
        /** Completes the drafts, once all rows are in. */
        default void finish() {}

        @Override
        void close();
    }

    /** Writes rows to a stream, and holds nothing back between calls. */
    interface Encoder {
        default void header(Group group) throws IOException {}

        void rows(RowBatch batch) throws IOException;
    }

    /** Starts the output of some groups, the first of which names a workbook. */
    Output open(OutputFolder folder, List<Group> groups) {
        (this == XLSX ? groups.subList(0, 1) : groups).forEach(group -> folder.requireFree(fileName(group)));
        return switch (this) {
            case CSV -> new GroupFiles(folder, this::fileName, CsvEncoder::new);
            case JSONL -> new GroupFiles(folder, this::fileName, JsonLinesEncoder::new);
            case PARQUET -> new ParquetFiles(folder);
            case XLSX -> new WorkbookFile(folder, fileName(groups.get(0)), groups);
        };
    }

    String fileName(Group group) {
        return group.name() + "." + name().toLowerCase(Locale.ROOT);
    }
}
