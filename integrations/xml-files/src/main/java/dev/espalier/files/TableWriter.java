package dev.espalier.files;

import dev.espalier.Group;
import dev.espalier.files.internal.csv.CsvEncoder;
import dev.espalier.files.internal.jsonl.JsonLinesEncoder;
import dev.espalier.files.internal.table.RowEncoder;
import dev.espalier.rows.RowBatch;
import java.io.IOException;
import java.io.OutputStream;

/** Writes one table to a stream as text. It holds nothing back between calls, and leaves the stream open. Not thread-safe. */
public final class TableWriter {
    private final RowEncoder encoder;

    private TableWriter(RowEncoder encoder) {
        this.encoder = encoder;
    }

    /** Starts CSV, by writing the group's header. */
    public static TableWriter csv(OutputStream out, Group group, TableOptions options) throws IOException {
        RowEncoder encoder = new CsvEncoder(out, options.separatorToWrite());
        encoder.header(group);
        return new TableWriter(encoder);
    }

    /** Starts JSON Lines. */
    public static TableWriter jsonLines(OutputStream out) {
        return new TableWriter(new JsonLinesEncoder(out));
    }

    /** Writes some rows. */
    public void write(RowBatch batch) throws IOException {
        encoder.rows(batch);
    }
}
