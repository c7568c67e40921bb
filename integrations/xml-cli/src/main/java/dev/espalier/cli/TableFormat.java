package dev.espalier.cli;

import dev.espalier.Group;
import dev.espalier.rows.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/** The formats in which {@code flatten} writes a group. */
enum TableFormat {
    CSV;

    /** Writes rows to a stream, and holds nothing back between calls. */
    interface Encoder {
        void header(Group group) throws IOException;

        void rows(RowBatch batch) throws IOException;
    }

    Encoder encoder(OutputStream out) {
        return new CsvEncoder(out);
    }

    String fileName(Group group) {
        return group.name() + "." + name().toLowerCase(Locale.ROOT);
    }
}
