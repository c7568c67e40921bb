package dev.espalier.jdbc.driver;

import dev.espalier.AtomicFile;
import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.ScratchSpace;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.jdbc.internal.load.Fingerprint;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Writes rows back to the files that they came from. No file is touched until every document is built. */
final class Rewrite {
    private static final int INDENT = 2;

    private final Map<Path, String> hashes;
    private final Settings settings;
    private final Map<Path, Path> drafts = new LinkedHashMap<>();

    /** Takes the hash that each file must still have, or empty for any, and keeps those up to date. */
    Rewrite(Map<Path, String> hashes, Settings settings) {
        this.settings = settings;
        this.hashes = hashes;
    }

    static String hashOf(Path file) {
        return Fingerprint.of(Source.of(file)).sha256();
    }

    void write(HierarchicalSchema schema, RowSource rows) {
        int indent = schema.sourceKind() == SourceKind.JSON_SAMPLES ? 0 : INDENT;
        Documents documents = HierarchyBuilder.builder(schema)
                .output(OutputOptions.DEFAULT.withIndent(indent))
                .settings(settings)
                .build()
                .from(rows);
        try (ScratchSpace scratch = ScratchSpace.in(settings.temporaryFolder())) {
            draft(documents, scratch);
            hashes.forEach(Rewrite::requireUnchanged);
            drafts.forEach(this::replace);
        }
    }

    private void draft(Documents documents, ScratchSpace scratch) {
        if (hashes.size() == 1) {
            documents.writeTo(draftOf(scratch, hashes.keySet().iterator().next()));
            return;
        }
        // The cell is data that SQL can change, so it only ever chooses among the files that are bound.
        documents.forEach(document -> document.writeTo(draftOf(
                scratch,
                hashes.keySet().stream()
                        .filter(file ->
                                document.source().equals(Optional.of(file.toString())) && !drafts.containsKey(file))
                        .findFirst()
                        .orElseThrow(this::notOneEach))));
        if (drafts.size() < hashes.size()) {
            throw notOneEach();
        }
    }

    private DataException notOneEach() {
        return new DataException(
                "There must be one root row for each of these files, with its path as the source: " + hashes.keySet());
    }

    private Path draftOf(ScratchSpace scratch, Path file) {
        try {
            // The draft has the file's name, since that says whether to compress.
            Path draft = scratch.newFolder().resolve(file.getFileName());
            drafts.put(file, draft);
            return draft;
        } catch (IOException e) {
            throw EspalierException.io("make a draft of", file, e);
        }
    }

    private static void requireUnchanged(Path file, String hash) {
        if (Files.exists(file) && !hash.isEmpty() && !hash.equals(hashOf(file))) {
            throw new EspalierException(file + " has changed since it was loaded, and those changes would be lost."
                    + " Run SYNCHRONIZE FROM FILE and repeat yours.");
        }
    }

    private void replace(Path file, Path draft) {
        AtomicFile.write(file, out -> {
            Files.copy(draft, out);
            if (Files.exists(file)) {
                Path backup = file.resolveSibling(file.getFileName() + ".bak");
                Files.copy(file, backup, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
            }
        });
        hashes.put(file, hashOf(file));
    }
}
