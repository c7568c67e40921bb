package dev.espalier.cli.command;

import dev.espalier.Setting;
import dev.espalier.cli.options.DatabaseOptions;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.RunOptions;
import dev.espalier.cli.options.SettingOptions;
import dev.espalier.cli.options.ViewOptions;
import dev.espalier.cli.terminal.ProgressBar;
import dev.espalier.cli.terminal.Reports;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.jdbc.DryRun;
import dev.espalier.jdbc.LoadReport;
import dev.espalier.jdbc.Loader;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.FlattenerBuilder;
import dev.espalier.parse.View;
import dev.espalier.schema.HierarchicalSchema;
import java.sql.Connection;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        description =
                "Load documents into a database, all or nothing, skipping those that are there already. With --row and --column, load one view.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class LoadCommand implements Runnable {

    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Mixin
    private DatabaseOptions database;

    @Mixin
    private SettingOptions loading = new SettingOptions(Setting.in(Setting.Scope.LOAD));

    @Mixin
    private RunOptions options;

    @Mixin
    private ViewOptions viewOptions;

    LoadCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        database.require(command);
        try (Inputs inputs = options.inputs(terminal)) {
            if (viewOptions.isGiven()) {
                loadView(viewOptions.view(), inputs);
                return;
            }
            options.schema(inputs, terminal)
                    .ifPresentOrElse(
                            schema -> database.use(connection -> loadGroups(connection, schema, inputs)),
                            () -> Reports.print(Reports.ofEmpty(inputs.sources().size()), terminal));
        }
    }

    private void loadView(View unnamed, Inputs inputs) {
        View view = database.table().map(unnamed::named).orElse(unnamed);
        FlattenerBuilder flattener = options.builderOf(view, inputs, terminal);
        database.use(connection -> load(connection, flattener, Loader::builderOfViews, inputs));
    }

    private void loadGroups(Connection connection, HierarchicalSchema schema, Inputs inputs) {
        boolean inferred = options.settings().all(Setting.SCHEMA).isEmpty();
        load(
                connection,
                Flattener.builder(schema),
                flattener -> Loader.builder(schema).flattener(flattener).schemaCoversSources(inferred),
                inputs);
    }

    private void load(
            Connection connection,
            FlattenerBuilder flattener,
            Function<Flattener, Loader.Builder> builder,
            Inputs inputs) {
        LoadReport report;
        try (ProgressBar progress = new ProgressBar(terminal, inputs.sources())) {
            Loader loader = builder.apply(options.flattener(flattener, progress))
                    .settings(loading.settings())
                    .build();
            if (loading.settings().flag(Setting.DRY_RUN, false)) {
                print(loader.dryRun(connection, inputs.sources()));
                return;
            }
            report = loader.load(connection, inputs.sources());
        }
        report.changes().forEach(change -> terminal.note("Changed: " + change));
        terminal.noteAny("Skipped, already loaded: ", report.alreadyLoaded());
        terminal.noteAny("Replaced: ", report.replaced());
        Reports.print(report.flattened(), terminal);
    }

    private void print(DryRun plan) {
        terminal.print(plan.toString());
        if (!plan.refusals().isEmpty() && !options.settings().skipsBadFiles()) {
            throw plan.refusals().get(0);
        }
    }
}
