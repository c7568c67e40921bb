package dev.espalier.jdbc.driver;

import dev.espalier.AtomicFile;
import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.ScratchSpace;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.ledger.Fingerprint;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Writes rows back to the files that they came from. No file is touched until every document is built. */
final class Rewrite implements AutoCloseable {
    private static final int INDENT = 2;

    /** The next content of a file. Its binding keeps the hash that the file must still have, or empty for any. */
    private record Draft(Path file, Path content, Map<Path, String> hashes) {}

    private final Settings settings;
    private final ScratchSpace scratch;
    private final Map<Path, Draft> drafts = new LinkedHashMap<>();

    Rewrite(Settings settings) {
        this.settings = settings;
        this.scratch = ScratchSpace.in(settings.temporaryFolder());
    }

    static Path realPathOf(Path file) {
        try {
            return Files.exists(file) ? file.toRealPath() : file;
        } catch (IOException e) {
            throw EspalierException.io("read", file, e);
        }
    }

    static String hashOf(Path file) {
        return Fingerprint.of(Source.of(file)).sha256();
    }

    /** Builds the documents of some files, whose hashes {@link #commit} checks and brings up to date. */
    void draft(HierarchicalSchema schema, RowSource rows, Map<Path, String> hashes) {
        hashes.keySet().forEach(Rewrite::requireWritable);
        int indent = schema.sourceKind() == SourceKind.JSON_SAMPLES ? 0 : INDENT;
        Documents documents = HierarchyBuilder.builder(schema)
                .output(OutputOptions.DEFAULT.withIndent(indent))
                .settings(settings)
                .build()
                .from(rows);
        if (hashes.size() == 1) {
            documents.writeTo(draftOf(hashes.keySet().iterator().next(), hashes));
            return;
        }
        // The cell is data that SQL can change, so it only ever chooses among the files that are bound.
        Map<String, Path> unwritten = new HashMap<>();
        hashes.keySet().forEach(file -> unwritten.put(file.toString(), file));
        documents.forEach(document -> document.writeTo(
                draftOf(document.source().map(unwritten::remove).orElseThrow(() -> notOneEach(hashes)), hashes)));
        if (!unwritten.isEmpty()) {
            throw notOneEach(hashes);
        }
    }

    private static void requireWritable(Path file) {
        // Without its name, a source is judged by its content alone.
        Source content = Source.of(file).named("");
        boolean isGzip = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
        if (Sources.isArchive(content) || (content.file().isEmpty() && !isGzip)) {
            throw new EspalierException(file + " is an archive, or is compressed and not named .gz, so it is not"
                    + " written. Unpack it, or build other files from the tables.");
        }
    }

    private static DataException notOneEach(Map<Path, String> files) {
        return new DataException(
                "There must be one root row for each of these files, with its path as the source: " + files.keySet());
    }

    private Path draftOf(Path file, Map<Path, String> hashes) {
        try {
            // The draft has the file's name, since that says whether to compress.
            Path content = scratch.newFolder().resolve(file.getFileName());
            if (drafts.put(realPathOf(file), new Draft(file, content, hashes)) != null) {
                throw new EspalierException(
                        file + " is bound to two schemas. Say which one to write, with SYNCHRONIZE SCHEMA name.");
            }
            return content;
        } catch (IOException e) {
            throw EspalierException.io("make a draft of", file, e);
        }
    }

    void commit() {
        drafts.values()
                .forEach(draft -> requireUnchanged(draft.file(), draft.hashes().getOrDefault(draft.file(), "")));
        drafts.values().forEach(Rewrite::replace);
    }

    private static void requireUnchanged(Path file, String hash) {
        if (Files.exists(file) && !hash.isEmpty() && !hash.equals(hashOf(file))) {
            throw new EspalierException(file + " has changed since it was loaded, and those changes would be lost."
                    + " Run SYNCHRONIZE FROM FILE and repeat yours.");
        }
    }

    private static void replace(Draft draft) {
        Path file = draft.file();
        AtomicFile.write(file, out -> {
            Files.copy(draft.content(), out);
            if (Files.exists(file)) {
                Path backup = file.resolveSibling(file.getFileName() + ".bak");
                Files.copy(file, backup, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
            }
        });
        draft.hashes().put(file, hashOf(file));
    }

    @Override
    public void close() {
        scratch.close();
    }
}
