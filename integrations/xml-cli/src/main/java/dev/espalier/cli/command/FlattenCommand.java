package dev.espalier.cli.command;

import dev.espalier.Setting;
import dev.espalier.cli.options.CsvOptions;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.RunOptions;
import dev.espalier.cli.options.SettingOptions;
import dev.espalier.cli.terminal.ProgressBar;
import dev.espalier.cli.terminal.Reports;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.KindFolders;
import dev.espalier.files.TableFolder;
import dev.espalier.files.TableFormat;
import dev.espalier.files.TableOptions;
import dev.espalier.ledger.LoadOptions;
import dev.espalier.ledger.LoadPlan;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.DocumentKind;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
        KindFolders folders =
                KindFolders.in(folder()).alwaysDivided(options.settings().flag(Setting.ALL_KINDS, false));
        try (Inputs inputs = options.inputsBeside(out, terminal);
                ProgressBar progress = new ProgressBar(terminal, inputs.sources())) {
            List<DocumentKind> kinds = options.kinds(inputs, terminal);
            Function<HierarchicalSchema, Flattener> flatteners = schema -> options.flattener(
                    denormalize ? Flattener.denormalizing(schema) : Flattener.builder(schema), progress);
            if (appending.settings().flag(Setting.DRY_RUN, false)) {
                folders.targetsOf(kinds)
                        .forEach((kind, folder) -> print(
                                kinds.size() > 1 ? kind.name() + ": " : "",
                                folder.planAppend(flatteners.apply(kind.schema()), kind.documents(), loadOptions())));
                return;
            }
            Map<String, Report> reports =
                    appends() ? append(folders, kinds, flatteners) : folders.write(kinds, flatteners);
            Reports.print(
                    kinds.isEmpty() ? Reports.ofEmpty(inputs.sources().size()) : Reports.ofKinds(reports), terminal);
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

    private LoadOptions loadOptions() {
        return LoadOptions.DEFAULT
                .with(appending.settings())
                .withSchemaCoveringSources(
                        options.settings().all(Setting.SCHEMA).isEmpty());
    }

    private Map<String, Report> append(
            KindFolders folders, List<DocumentKind> kinds, Function<HierarchicalSchema, Flattener> flatteners) {
        Map<String, Report> reports = new LinkedHashMap<>();
        folders.append(kinds, flatteners, loadOptions()).forEach((kind, report) -> {
            report.changes().forEach(terminal::note);
            terminal.noteAny("Skipped, already loaded: ", report.alreadyLoaded());
            terminal.noteAny("Replaced: ", report.replaced());
            reports.put(kind, report.flattened());
        });
        return reports;
    }

    private void print(String lead, LoadPlan plan) {
        plan.changes().forEach(change -> terminal.print(lead + change + "\n"));
        terminal.print(lead + "Would append " + plan.newSources().size() + " new sources and skip "
                + plan.alreadyLoaded().size() + " that are loaded. Nothing was changed.\n");
    }
}
