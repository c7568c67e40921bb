package dev.espalier.cli.command;

import dev.espalier.Source;
import dev.espalier.cli.options.CsvOptions;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.RunOptions;
import dev.espalier.cli.terminal.ProgressBar;
import dev.espalier.cli.terminal.Reports;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.FolderSink;
import dev.espalier.files.TableFolder;
import dev.espalier.files.TableFormat;
import dev.espalier.files.TableOptions;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Flatten documents into a folder: a file for each group with rows, and the schema.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class FlattenCommand implements Runnable {
    private final Terminal terminal;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder to write.")
    private Path out;

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description = "The format of the files: csv (the default), jsonl, parquet or xlsx.")
    private TableFormat format = TableFormat.CSV;

    @Option(
            names = "--delimiter",
            paramLabel = "CHAR",
            description = "What separates CSV fields, or 'tab' (a comma).",
            converter = CsvOptions.Delimiter.class)
    private @Nullable Character delimiter;

    @Option(names = "--overwrite", description = "Replace the output of an earlier run.")
    private boolean overwrite;

    @Option(names = "--denormalize", description = "Write one table, in which each row repeats its ancestors' values.")
    private boolean denormalize;

    @Mixin
    private RunOptions options;

    FlattenCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        TableOptions text = delimiter == null ? TableOptions.DEFAULT : TableOptions.DEFAULT.withSeparator(delimiter);
        TableFolder folder = TableFolder.at(out).format(format).with(text).overwrite(overwrite);
        try (Inputs inputs = options.inputsBeside(out, terminal)) {
            Report report = options.schema(inputs, terminal)
                    .map(schema -> flatten(schema, inputs.sources(), folder))
                    .orElseGet(() -> writeNothing(folder, inputs.sources()));
            Reports.print(report, terminal);
        }
    }

    private static Report writeNothing(TableFolder folder, List<Source> empty) {
        try (FolderSink sink = folder.sink(List.of())) {
            sink.finish();
        }
        return Reports.ofEmpty(empty.size());
    }

    private Report flatten(HierarchicalSchema schema, List<Source> sources, TableFolder folder) {
        try (ProgressBar progress = new ProgressBar(terminal, sources)) {
            Flattener flattener = options.flattener(
                    denormalize ? Flattener.denormalizing(schema) : Flattener.builder(schema), progress);
            // The schema describes groups that can be built back, which one wide table cannot.
            try (FolderSink sink =
                    denormalize ? folder.sink(flattener.groups()) : folder.sink(schema, flattener.groups())) {
                Report report = flattener.flatten(sources, sink);
                sink.finish();
                return report;
            }
        }
    }
}
