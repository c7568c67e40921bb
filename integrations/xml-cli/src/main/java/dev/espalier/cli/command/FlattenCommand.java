package dev.espalier.cli.command;

import dev.espalier.Setting;
import dev.espalier.Source;
import dev.espalier.cli.options.CsvOptions;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.RunOptions;
import dev.espalier.cli.options.SettingOptions;
import dev.espalier.cli.terminal.ProgressBar;
import dev.espalier.cli.terminal.Reports;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.AppendReport;
import dev.espalier.files.FolderSink;
import dev.espalier.files.TableFolder;
import dev.espalier.files.TableFormat;
import dev.espalier.files.TableOptions;
import dev.espalier.ledger.LoadOptions;
import dev.espalier.ledger.LoadPlan;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Flatten documents into a folder: a file for each group with rows, and the schema.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class FlattenCommand implements Runnable {
    private static final List<Setting> APPENDING = List.of(Setting.CHANGED, Setting.EVOLVE, Setting.DRY_RUN);

    private final Terminal terminal;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The folder to write.")
    private Path out;

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            description = "The format of the files: csv (the default), jsonl, parquet or xlsx.")
    private @Nullable TableFormat format;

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

    @Option(
            names = "--append",
            description = "Add part files under DIR/<group>/, skipping documents that are there already.")
    private boolean append;

    @Option(
            names = "--partition",
            paramLabel = "NAME=VALUE",
            description = "Append, into DIR/<group>/NAME=VALUE/. Repeat it for more levels.")
    private List<String> partitions = new ArrayList<>();

    @Mixin
    private SettingOptions appending = new SettingOptions(APPENDING);

    @Mixin
    private RunOptions options;

    FlattenCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        TableFolder folder = folder();
        try (Inputs inputs = options.inputsBeside(out, terminal)) {
            Optional<HierarchicalSchema> schema = options.schema(inputs, terminal);
            if (schema.isEmpty()) {
                Reports.print(
                        appends() ? Reports.ofEmpty(inputs.sources().size()) : writeNothing(folder, inputs.sources()),
                        terminal);
            } else if (appends()) {
                append(schema.get(), inputs.sources(), folder);
            } else {
                Reports.print(flatten(schema.get(), inputs.sources(), folder), terminal);
            }
        }
    }

    private boolean appends() {
        return append || !partitions.isEmpty();
    }

    private TableFolder folder() {
        if (appends() && (overwrite || denormalize || format == TableFormat.XLSX)) {
            throw options.usage("Appending does not go with --overwrite, --denormalize or --to xlsx.");
        }
        if (!appends()
                && APPENDING.stream()
                        .anyMatch(setting -> !appending.settings().all(setting).isEmpty())) {
            throw options.usage("--changed, --evolve and --dry-run need --append.");
        }
        TableOptions text = delimiter == null ? TableOptions.DEFAULT : TableOptions.DEFAULT.withSeparator(delimiter);
        TableFolder folder = TableFolder.at(out)
                .with(text.withReadLimits(options.readLimits()))
                .overwrite(overwrite);
        for (String partition : partitions) {
            String[] parts = partition.split("=", 2);
            try {
                folder = folder.partition(parts[0], parts.length < 2 ? "" : parts[1]);
            } catch (IllegalArgumentException e) {
                throw options.usage(e.getMessage() + ". Write it as in --partition day=2024-06-30.");
            }
        }
        return format == null ? folder : folder.format(format);
    }

    private void append(HierarchicalSchema schema, List<Source> sources, TableFolder folder) {
        LoadOptions load = LoadOptions.DEFAULT
                .with(appending.settings())
                .withSchemaCoveringSources(
                        options.settings().all(Setting.SCHEMA).isEmpty());
        AppendReport report;
        try (ProgressBar progress = new ProgressBar(terminal, sources)) {
            Flattener flattener = options.flattener(Flattener.builder(schema), progress);
            if (appending.settings().flag(Setting.DRY_RUN, false)) {
                print(folder.planAppend(flattener, sources, load));
                return;
            }
            report = folder.append(flattener, sources, load);
        }
        report.changes().forEach(terminal::note);
        terminal.noteAny("Skipped, already loaded: ", report.alreadyLoaded());
        terminal.noteAny("Replaced: ", report.replaced());
        Reports.print(report.flattened(), terminal);
    }

    private void print(LoadPlan plan) {
        plan.changes().forEach(change -> terminal.print(change + "\n"));
        terminal.print("Would append " + plan.newSources().size() + " new sources and skip "
                + plan.alreadyLoaded().size() + " that are loaded. Nothing was changed.\n");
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
