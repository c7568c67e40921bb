package dev.espalier.cli.command;

import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Setting;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.RunOptions;
import dev.espalier.cli.options.ViewOptions;
import dev.espalier.cli.terminal.ProgressBar;
import dev.espalier.cli.terminal.RejectPrinter;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.TableOptions;
import dev.espalier.files.TableWriter;
import dev.espalier.parse.BatchReader;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.View;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description =
                "Print one table as CSV: a path for its rows and one for each column. Needs no schema, and infers none.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExtractCommand implements Runnable {
    private final Terminal terminal;

    @Mixin
    private ViewOptions viewOptions;

    @Mixin
    private RunOptions options;

    ExtractCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        View view = viewOptions.view();
        if (options.settings().text(Setting.TABLE_PREFIX).isPresent()) {
            throw options.usage("A setting would have no effect on this view" + Setting.TABLE_PREFIX.hint()
                    + ". Its table is printed without a name.");
        }
        try (Inputs inputs = options.inputsForPulling(terminal);
                ProgressBar progress = new ProgressBar(terminal, inputs.sources())) {
            RunOptions.ViewOfDocuments prepared = options.prepare(view, inputs, terminal);
            Flattener flattener = options.flattener(prepared.flattener(), progress);
            // Printed rows cannot be taken back, which pulling allows for when bad files are to be skipped.
            try (BatchReader batches = flattener.open(prepared.documents())) {
                print(batches, flattener.groups().get(0));
            }
        } catch (IOException e) {
            throw EspalierException.io("write", "standard output", e);
        }
    }

    private void print(BatchReader batches, Group table) throws IOException {
        Set<Column> unmatched = new LinkedHashSet<>(table.columns());
        Iterator<RowBatch> each = batches.iterator();
        // Asking first keeps a header from being all that a failure prints.
        boolean more = each.hasNext();
        TableWriter csv = TableWriter.csv(terminal.out(), table, TableOptions.DEFAULT);
        for (; more; more = each.hasNext()) {
            RowBatch batch = each.next();
            if (batch.group().equals(table)) {
                csv.write(batch);
                unmatched.removeIf(column -> batch.mayHaveValues(table.indexOf(column.name())));
            } else {
                new RejectPrinter(terminal).accept(batch);
            }
        }
        warn(batches.report(), unmatched);
    }

    private void warn(Report report, Set<Column> unmatched) {
        if (report.totalRows() == 0) {
            terminal.note("warning: The row path matched nothing.");
        } else {
            unmatched.forEach(
                    column -> terminal.note("warning: Column \"" + column.name() + "\" has no value in any row."));
        }
        if (report.skippedSources() > 0 || report.totalIgnored() > 0) {
            terminal.note("warning: Left out " + report.skippedSources() + " bad files and " + report.totalIgnored()
                    + " bad values.");
        }
    }
}
