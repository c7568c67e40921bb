package dev.espalier.cli.command;

import dev.espalier.DocumentFormat;
import dev.espalier.Setting;
import dev.espalier.ValidationException;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import dev.espalier.build.RejectedDocument;
import dev.espalier.cli.options.DocumentOptions;
import dev.espalier.cli.options.SettingOptions;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.OutputFolder;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How {@code build} makes and writes documents, wherever its rows come from. */
final class BuildOptions extends SettingOptions {
    private static final Pattern JSON_NAME = Pattern.compile("(?i)\\.(json|jsonl|ndjson)(\\.gz)?$");

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description = "xml or json (json for a JSON schema or a .json file).")
    private @Nullable DocumentFormat format;

    @Option(names = "--each", description = "Write a file for each root row into the folder --out.")
    private boolean each;

    @Option(names = "--overwrite", description = "With --each, replace the files of an earlier run.")
    private boolean overwrite;

    @Option(
            names = "--rejects",
            paramLabel = "CSV",
            description = "Validate, and list the faults here. In a folder, the valid documents are still written.")
    private @Nullable Path rejectsFile;

    private final BuildRejects rejects = new BuildRejects();

    BuildOptions() {
        super(Setting.in(Setting.Scope.READ, Setting.Scope.BUILD));
    }

    /**
     * Writes the documents of some rows. Those of a mapping are validated unless the user says otherwise.
     *
     * @param kind the folder below {@code --out} for one of several kinds of document, or empty
     */
    void write(
            HierarchicalSchema schema,
            @Nullable Mapping mapping,
            Function<HierarchyBuilder, Documents> rows,
            DocumentOptions document,
            String kind,
            Terminal terminal) {
        HierarchyBuilder.Builder builder =
                HierarchyBuilder.builder(schema).output(document.options()).settings(settings());
        boolean json = format != null
                ? format == DocumentFormat.JSON
                : schema.sourceKind() == SourceKind.JSON_SAMPLES
                        || JSON_NAME.matcher(document.out().toString()).find();
        boolean validates = settings()
                .flag(
                        Setting.VALIDATE,
                        rejectsFile != null || (mapping != null && schema.sourceKind() == SourceKind.XSD));
        if (rejectsFile != null && (json || !validates)) {
            throw usage("--rejects lists what validation finds in XML, so it cannot go with JSON or --no-validate.");
        }
        if (validates && json) {
            // An XSD judges only XML, so that is built first, and thrown away.
            rows.apply(builder.format(DocumentFormat.XML).validate(true).build())
                    .forEach(unwritten -> {});
        }
        Documents documents = rows.apply(builder.format(json ? DocumentFormat.JSON : DocumentFormat.XML)
                .validate(validates && !json)
                .build());
        boolean intoFolder = Files.isDirectory(document.out())
                || (mapping != null
                        && mapping.isAboutFiles()
                        && !document.out().toString().equals("-"));
        boolean writesFolder =
                each || (intoFolder && settings().text(Setting.WRAPPER).isEmpty());
        try {
            if (writesFolder) {
                writeEach(documents, document.out(), kind, terminal);
            } else {
                document.write(documents, terminal);
                writeRejects();
            }
        } catch (ValidationException invalid) {
            rejects.add("", invalid.faults().stream());
            writeRejects();
            throw invalid;
        }
    }

    private void writeRejects() {
        rejectsFile().ifPresent(rejects::writeTo);
    }

    Optional<Path> rejectsFile() {
        return Optional.ofNullable(rejectsFile);
    }

    boolean writesEach() {
        return each;
    }

    private void writeEach(Documents documents, Path out, String kind, Terminal terminal) {
        try (OutputFolder folder = OutputFolder.open(out.resolve(kind), overwrite)) {
            if (rejectsFile == null) {
                documents.writeEach(document -> folder.draft(document.fileName()));
                folder.commit();
                return;
            }
            List<RejectedDocument> rejected = documents.writeEachValid(document -> folder.draft(document.fileName()));
            rejected.forEach(document -> folder.remove(document.fileName()));
            rejects.add(kind, rejected);
            writeRejects();
            folder.commit();
            if (!rejected.isEmpty()) {
                terminal.note(rejected.size() + (rejected.size() == 1 ? " document was" : " documents were")
                        + " not valid, and not written. The faults are in " + rejectsFile + ".");
            }
        }
    }
}
