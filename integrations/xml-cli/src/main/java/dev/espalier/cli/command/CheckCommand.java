package dev.espalier.cli.command;

import dev.espalier.DataException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.RunOptions;
import dev.espalier.cli.terminal.ProgressBar;
import dev.espalier.cli.terminal.RejectPrinter;
import dev.espalier.cli.terminal.Reports;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.FlattenerBuilder;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.DocumentKind;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Flatten documents and print the row counts, writing nothing. With --validate, list every fault.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CheckCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private RunOptions options;

    CheckCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        try (Inputs inputs = options.inputs(terminal)) {
            Map<String, Report> reports = new LinkedHashMap<>();
            options.kinds(inputs, terminal).forEach(kind -> reports.put(kind.name(), check(kind)));
            Report report = reports.isEmpty() ? Reports.ofEmpty(inputs.sources().size()) : Reports.ofKinds(reports);
            int invalid = report.skippedSources();
            if (listsFaults() && invalid > 0) {
                throw new DataException(
                        report.sources() == 1
                                ? "The file is not valid."
                                : invalid + " of " + report.sources() + " files " + (invalid == 1 ? "is" : "are")
                                        + " not valid.");
            }
            Reports.print(report, terminal);
        }
    }

    private boolean listsFaults() {
        Settings settings = options.settings();
        return settings.flag(Setting.VALIDATE, false)
                && settings.text(Setting.BAD_FILES).isEmpty();
    }

    private Report check(DocumentKind kind) {
        try (ProgressBar progress = new ProgressBar(terminal, kind.documents())) {
            // Setting the invalid files aside lists the faults of them all.
            FlattenerBuilder builder =
                    Flattener.builder(kind.schema()).badSources(listsFaults() ? OnProblem.REJECT : OnProblem.FAIL);
            return options.flattener(builder, progress)
                    .flatten(kind.documents(), new RejectPrinter(terminal, options::respell));
        }
    }
}
