package dev.espalier.cli.command;

import dev.espalier.Setting;
import dev.espalier.Source;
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
import dev.espalier.parse.View;
import dev.espalier.parse.report.Report;
import java.util.List;
import java.util.Map;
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
        try (Inputs inputs = options.inputs(terminal);
                ProgressBar progress = new ProgressBar(terminal, inputs.sources())) {
            Map<Loader, List<Source>> loads = viewOptions.isGiven()
                    ? loadOfView(inputs, progress)
                    : options.loadersOf(options.kinds(inputs, terminal), loading.settings(), progress);
            if (loads.isEmpty()) {
                Reports.print(Reports.ofEmpty(inputs.sources().size()), terminal);
            } else if (loading.settings().flag(Setting.DRY_RUN, false)) {
                database.use(connection -> printPlans(Loader.dryRunAll(connection, loads)));
            } else {
                database.use(connection -> printReports(Loader.loadAll(connection, loads)));
            }
        }
    }

    private Map<Loader, List<Source>> loadOfView(Inputs inputs, ProgressBar progress) {
        View view = viewOptions.view();
        String table = options.settings().text(Setting.TABLE_PREFIX).orElse("")
                + database.table().orElse(view.name());
        RunOptions.ViewOfDocuments prepared = options.prepare(view.named(table), inputs, terminal);
        Loader loader = Loader.builderOfViews(options.flattener(prepared.flattener(), progress))
                .settings(loading.settings())
                .build();
        return Map.of(loader, prepared.documents());
    }

    private void printReports(List<LoadReport> reports) {
        for (LoadReport report : reports) {
            report.changes().forEach(change -> terminal.note("Changed: " + change));
            terminal.noteAny("Skipped, already loaded: ", report.alreadyLoaded());
            terminal.noteAny("Replaced: ", report.replaced());
        }
        Reports.print(reports.stream().map(LoadReport::flattened).reduce(Report.NOTHING, Report::plus), terminal);
    }

    private void printPlans(List<DryRun> plans) {
        plans.forEach(plan -> terminal.print(plan.toString()));
        for (DryRun plan : plans) {
            if (!plan.refusals().isEmpty() && !options.settings().skipsBadFiles()) {
                throw plan.refusals().get(0);
            }
        }
    }
}
