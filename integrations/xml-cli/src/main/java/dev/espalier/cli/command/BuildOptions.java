package dev.espalier.cli.command;

import dev.espalier.DocumentFormat;
import dev.espalier.Setting;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import dev.espalier.cli.options.DocumentOptions;
import dev.espalier.cli.options.SettingOptions;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.OutputFolder;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.nio.file.Files;
import java.nio.file.Path;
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
        boolean validates = settings().flag(Setting.VALIDATE, mapping != null && schema.sourceKind() == SourceKind.XSD);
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
        if (each || (intoFolder && settings().text(Setting.WRAPPER).isEmpty())) {
            writeEach(documents, document.out().resolve(kind));
        } else {
            document.write(documents, terminal);
        }
    }

    boolean writesEach() {
        return each;
    }

    private void writeEach(Documents documents, Path out) {
        try (OutputFolder folder = OutputFolder.open(out, overwrite)) {
            documents.writeEach(document -> folder.draft(document.fileName()));
            folder.commit();
        }
    }
}
