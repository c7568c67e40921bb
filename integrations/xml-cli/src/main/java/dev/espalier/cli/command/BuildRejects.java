package dev.espalier.cli.command;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.espalier.AtomicFile;
import dev.espalier.Fault;
import dev.espalier.build.RejectedDocument;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The faults of the documents that a build has not written, as CSV. */
final class BuildRejects {
    private final List<List<String>> lines = new ArrayList<>();

    /** @param folder the one below the output that the documents were meant for, or empty */
    void add(String folder, List<RejectedDocument> rejected) {
        rejected.forEach(document -> add(Path.of(folder, document.fileName()).toString(), document.faults().stream()));
    }

    void add(String document, Stream<Fault> faults) {
        faults.forEach(fault -> lines.add(
                List.of(document, fault.location().toString(), fault.location().path(), fault.reason())));
    }

    void writeTo(Path file) {
        AtomicFile.write(file, out -> {
            try (CsvWriter csv = CsvWriter.builder().build(out)) {
                csv.writeRecord("document", "source", "path", "reason");
                lines.forEach(csv::writeRecord);
            } catch (UncheckedIOException e) {
                throw requireNonNull(e.getCause());
            }
        });
    }
}
