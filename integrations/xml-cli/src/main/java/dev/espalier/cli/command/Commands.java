package dev.espalier.cli.command;

import dev.espalier.cli.terminal.Terminal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import picocli.CommandLine;

/** The list of commands. */
public final class Commands {
    private Commands() {}

    /** Adds the command that is asked for, since reflecting on one takes time; or all, for help and completion. */
    public static void addTo(CommandLine line, Terminal terminal, String asked) {
        Map<String, Function<Terminal, Object>> commands = new LinkedHashMap<>();
        commands.put("schema", SchemaCommand::new);
        commands.put("flatten", FlattenCommand::new);
        commands.put("check", CheckCommand::new);
        commands.put("extract", ExtractCommand::new);
        commands.put("build", BuildCommand::new);
        commands.put("join", JoinCommand::new);
        commands.put("load", LoadCommand::new);
        commands.put("unload", UnloadCommand::new);
        commands.put("sql", SqlCommand::new);
        commands.put("store", StoreCommand::new);
        if (commands.containsKey(asked)) {
            commands.keySet().removeIf(name -> !name.equals(asked));
        } else {
            commands.put("completion", unused -> new CompletionCommand());
        }
        commands.forEach((name, command) -> line.addSubcommand(name, command.apply(terminal)));
    }
}
