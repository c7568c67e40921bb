package dev.espalier.cli.command;

import dev.espalier.DataException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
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
import dev.espalier.schema.HierarchicalSchema;
import java.util.List;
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
            Report report = options.schema(inputs, terminal)
                    .map(schema -> check(schema, inputs.sources()))
                    .orElseGet(() -> Reports.ofEmpty(inputs.sources().size()));
            Reports.print(report, terminal);
        }
    }

    private Report check(HierarchicalSchema schema, List<Source> sources) {
        try (ProgressBar progress = new ProgressBar(terminal, sources)) {
            FlattenerBuilder builder = Flattener.builder(schema);
            Settings settings = options.settings();
            if (!settings.flag(Setting.VALIDATE, false)
                    || settings.text(Setting.BAD_FILES).isPresent()) {
                return options.flattener(builder, progress).flatten(sources, new RejectPrinter(terminal));
            }
            // Setting the invalid files aside lists the faults of them all.
            Report report = options.flattener(builder.badSources(OnProblem.REJECT), progress)
                    .flatten(sources, new RejectPrinter(terminal, options::respell));
            int invalid = report.skippedSources();
            if (invalid > 0) {
                throw new DataException(
                        report.sources() == 1
                                ? "The file is not valid."
                                : invalid + " of " + report.sources() + " files " + (invalid == 1 ? "is" : "are")
                                        + " not valid.");
            }
            return report;
        }
    }
}
