package dev.espalier.cli;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.espalier.build.RejectedRow;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that a join has set aside, as CSV: their own columns, then their line and the reason. */
final class JoinRejects {
    private JoinRejects() {}

    static void write(List<RejectedRow> rows, CsvHeader header, OutputStream out) throws IOException {
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).build(out)) {
            csv.writeRecord(Stream.concat(header.names().stream(), Stream.of("_line", "_reason"))
                    .toList());
            for (RejectedRow rejected : rows) {
                CsvRow row = (CsvRow) rejected.row();
                List<@Nullable String> cells = new ArrayList<>(Arrays.asList(row.cells));
                cells.add(Long.toString(row.line));
                cells.add(rejected.reason().name().toLowerCase(Locale.ROOT));
                csv.writeRecord(cells);
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
