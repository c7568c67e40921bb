package dev.espalier.cli;

import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(description = "Flatten documents and print the row counts, writing nothing.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CheckCommand implements Runnable {
    @ParentCommand
    private Main main;

    @Mixin
    private RunOptions options;

    @Override
    public void run() {
        Terminal terminal = main.terminal;
        try (Inputs inputs = options.inputs(terminal)) {
            Report report = options.schema(inputs, terminal)
                    .map(schema -> check(schema, inputs.sources(), terminal))
                    .orElseGet(() -> Reports.ofEmpty(inputs.sources().size()));
            Reports.print(report, terminal);
        }
    }

    private Report check(HierarchicalSchema schema, List<Source> sources, Terminal terminal) {
        try (ProgressBar progress = new ProgressBar(terminal, sources)) {
            return options.flattener(Flattener.builder(schema), progress).flatten(sources, new RejectPrinter(terminal));
        }
    }
}
