package dev.espalier.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DocumentFormat;
import dev.espalier.Setting;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.cli.options.DocumentOptions;
import dev.espalier.cli.options.SettingOptions;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.OutputFolder;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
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

    /** @param validatesByDefault whether an XSD, if there is one, is checked unless the user says otherwise */
    void write(
            HierarchicalSchema schema,
            boolean validatesByDefault,
            Function<HierarchyBuilder, Documents> rows,
            DocumentOptions document,
            Terminal terminal) {
        HierarchyBuilder.Builder builder =
                HierarchyBuilder.builder(schema).output(document.options()).settings(settings());
        boolean json = format != null
                ? format == DocumentFormat.JSON
                : schema.sourceKind() == SourceKind.JSON_SAMPLES
                        || JSON_NAME.matcher(document.out().toString()).find();
        boolean validates =
                settings().flag(Setting.VALIDATE, validatesByDefault && schema.sourceKind() == SourceKind.XSD);
        if (validates && json) {
            // An XSD judges only XML, so that is built first, and thrown away.
            rows.apply(builder.format(DocumentFormat.XML).validate(true).build())
                    .forEach(unwritten -> {});
        }
        Documents documents = rows.apply(builder.format(json ? DocumentFormat.JSON : DocumentFormat.XML)
                .validate(validates && !json)
                .build());
        if (each || (settings().text(Setting.WRAPPER).isEmpty() && Files.isDirectory(document.out()))) {
            writeEach(documents, document.out(), json ? ".json" : ".xml");
        } else {
            document.write(documents, terminal);
        }
    }

    private void writeEach(Documents documents, Path out, String extension) {
        Set<String> taken = new HashSet<>();
        try (OutputFolder folder = OutputFolder.open(out, overwrite)) {
            documents.forEach(document -> {
                String stem = document.source().map(BuildOptions::stemOf).orElse("document");
                while (!taken.add(stem.toLowerCase(Locale.ROOT))) {
                    stem += "-" + document.number();
                }
                document.writeTo(folder.draft(stem + extension));
            });
            folder.commit();
        }
    }

    /** Returns a file's name without folder and extension. The cell is data, so it must not lead out of the folder. */
    private static String stemOf(String source) {
        String name = source.substring(Math.max(source.lastIndexOf('/'), source.lastIndexOf('\\')) + 1);
        String stem = name.replaceFirst("(?i)\\.[a-z]+(\\.(gz|bz2|xz|zst))?$", "")
                .replaceAll("^\\.|[^\\p{L}\\p{Nd} ._-]", "_");
        return stem.isEmpty() || stem.getBytes(UTF_8).length > 200 ? "document" : stem;
    }
}
