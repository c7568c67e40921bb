package dev.espalier.cli;

import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(description = "Flatten documents into a folder: a file for each group with rows, and the schema.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class FlattenCommand implements Runnable {
    @ParentCommand
    private Main main;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder to write.")
    private Path out;

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description = "The format of the files: csv (the default), jsonl, parquet or xlsx.")
    private TableFormat format = TableFormat.CSV;

    @Option(names = "--overwrite", description = "Replace the output of an earlier run.")
    private boolean overwrite;

    @Option(names = "--denormalize", description = "Write one table, in which each row repeats its ancestors' values.")
    private boolean denormalize;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        Terminal terminal = main.terminal;
        try (Inputs inputs = options.inputs(terminal);
                OutputFolder folder = new OutputFolder(out, overwrite)) {
            Report report = options.schema(inputs, terminal)
                    .map(schema -> flatten(schema, inputs.sources(), folder, terminal))
                    .orElseGet(() -> Reports.ofEmpty(inputs.sources().size()));
            folder.commit();
            Reports.print(report, terminal);
        }
    }

    private Report flatten(HierarchicalSchema schema, List<Source> sources, OutputFolder folder, Terminal terminal) {
        try (ProgressBar progress = new ProgressBar(terminal, sources)) {
            Flattener flattener = options.flattener(
                    denormalize ? Flattener.denormalizing(schema) : Flattener.builder(schema), progress);
            try (TableFormat.Output files = format.open(folder, flattener.groups())) {
                Report report = flattener.flatten(sources, files);
                files.finish();
                if (!denormalize) {
                    // The schema describes groups that can be built back, which one wide table cannot.
                    schema.save(folder.draft(OutputFolder.SCHEMA));
                }
                return report;
            }
        }
    }
}
