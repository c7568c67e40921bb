package dev.espalier.files.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.files.internal.table.RowEncoder;
import dev.espalier.rows.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes RFC 4180 in UTF-8, with null as an empty field and the empty string as {@code ""}. */
public final class CsvEncoder implements RowEncoder {
    private final CsvWriter csv;

    public CsvEncoder(OutputStream out, char separator) {
        // An encoder of our own refuses half a surrogate pair, which JSON can hold, rather than write '?'.
        csv = CsvWriter.builder()
                .fieldSeparator(separator)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(new OutputStreamWriter(out, UTF_8.newEncoder()));
    }

    @Override
    public void header(Group group) throws IOException {
        csv.writeRecord(group.columns().stream().map(Column::name).toList()).flush();
    }

    @Override
    public void rows(RowBatch batch) throws IOException {
        @Nullable String[] cells = new String[batch.group().columns().size()];
        int[] used =
                IntStream.range(0, cells.length).filter(batch::mayHaveValues).toArray();
        try {
            for (int row = 0; row < batch.size(); row++) {
                for (int column : used) {
                    cells[column] = batch.getString(row, column);
                }
                csv.writeRecord(cells);
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        csv.flush();
    }
}
