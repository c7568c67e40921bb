package dev.espalier.cli.command;

import dev.espalier.EspalierException;
import dev.espalier.Settings;
import dev.espalier.cli.options.DatabaseOptions;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.RunOptions;
import dev.espalier.cli.terminal.ProgressBar;
import dev.espalier.cli.terminal.Reports;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.TableOptions;
import dev.espalier.files.TableWriter;
import dev.espalier.jdbc.Databases;
import dev.espalier.jdbc.LoadReport;
import dev.espalier.jdbc.LoadedTables;
import dev.espalier.jdbc.Loader;
import dev.espalier.jdbc.Query;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.DocumentKind;
import java.io.IOException;
import java.sql.Connection;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Run one SQL query over documents, in memory, and print its result as CSV.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SqlCommand implements Runnable {
    private final Terminal terminal;

    @Option(
            names = "--query",
            required = true,
            paramLabel = "SQL",
            description = "A query over the tables that 'schema' shows.")
    private String query;

    @Mixin
    private RunOptions options;

    SqlCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        try (Inputs inputs = options.inputs(terminal);
                ProgressBar progress = new ProgressBar(terminal, inputs.sources())) {
            List<DocumentKind> kinds = options.kinds(inputs, terminal);
            if (kinds.isEmpty()) {
                throw new EspalierException("The input is empty, so it has no tables. Give --schema.");
            }
            DatabaseOptions.use(Databases.inMemory(), connection -> {
                Report report = Loader.loadAll(connection, options.loadersOf(kinds, Settings.NONE, progress)).stream()
                        .map(LoadReport::flattened)
                        .reduce(Report.NOTHING, Report::plus);
                if (report.skippedSources() + report.rejects() + report.totalIgnored() > 0) {
                    Reports.summarize(report, terminal);
                }
                print(connection);
            });
        }
    }

    private void print(Connection connection) {
        try (Query.Batches batches = start(connection)) {
            TableWriter csv = TableWriter.csv(terminal.out(), batches.group(), TableOptions.DEFAULT);
            while (batches.hasNext()) {
                csv.write(batches.next());
            }
        } catch (IOException e) {
            throw EspalierException.io("write", "standard output", e);
        }
    }

    private Query.Batches start(Connection connection) {
        try {
            return Query.of(connection, query).iterator();
        } catch (EspalierException e) {
            throw new EspalierException(
                    null,
                    e.reason() + "\n'espalier schema' lists the tables, starting with \""
                            + LoadedTables.all(connection).stream()
                                    .map(LoadedTables::name)
                                    .collect(Collectors.joining("\", \""))
                            + "\". Put a name that SQL reserves, such as \"order\", in double quotes.",
                    e);
        }
    }
}
