package dev.espalier.cli.command;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.espalier.build.RejectedRow;
import dev.espalier.files.TableRow;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that a join has set aside, as CSV: their own columns, then their line and the reason. */
final class JoinRejects {
    private JoinRejects() {}

    static void write(List<RejectedRow> rows, List<String> columns, OutputStream out) throws IOException {
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).build(out)) {
            csv.writeRecord(Stream.concat(columns.stream(), Stream.of("_line", "_reason"))
                    .toList());
            for (RejectedRow rejected : rows) {
                TableRow row = (TableRow) rejected.row();
                List<@Nullable String> cells = new ArrayList<>(row.values());
                cells.add(Long.toString(row.location().line()));
                cells.add(rejected.reason().name().toLowerCase(Locale.ROOT));
                csv.writeRecord(cells);
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
