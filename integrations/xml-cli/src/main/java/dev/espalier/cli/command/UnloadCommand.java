package dev.espalier.cli.command;

import dev.espalier.cli.options.DatabaseOptions;
import dev.espalier.cli.terminal.Terminal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Delete the rows of one loaded source from a database.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class UnloadCommand implements Runnable {
    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "SOURCE", description = "The file, or the name that it was loaded under.")
    private String source;

    @Mixin
    private DatabaseOptions database;

    UnloadCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        database.require(command);
        database.use(connection -> database.tablesIn(connection).remove(source));
        terminal.note("Removed " + source);
    }
}
