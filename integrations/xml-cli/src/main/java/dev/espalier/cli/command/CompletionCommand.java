package dev.espalier.cli.command;

import dev.espalier.cli.options.Hyphenated;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Prints the script that lets a shell complete commands and options. */
@Command(description = "Print a completion script for bash and zsh: source <(espalier completion)")
final class CompletionCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    @Override
    public void run() {
        CommandLine root = spec.root().commandLine();
        spellChoices(root.getCommandSpec());
        // Inputs and schemas are no Path to picocli, which would stop bash from offering files for them.
        root.getOut()
                .print(AutoComplete.bash(root.getCommandName(), root).replaceAll("(?m)^.*compopt \\+o default\\R", ""));
        root.getOut().flush();
    }

    /** The script keeps choices by their label, so options that share one would share their choices. */
    private static void spellChoices(CommandSpec command) {
        for (OptionSpec option : List.copyOf(command.options())) {
            if (option.completionCandidates() != null) {
                command.remove(option);
                command.addOption(option.toBuilder()
                        .paramLabel(option.longestName().replace("-", ""))
                        .completionCandidates(
                                option.type().isEnum()
                                        ? new Hyphenated<>(option.type()).spellings()
                                        : option.completionCandidates())
                        .build());
            }
        }
        command.subcommands().values().forEach(subcommand -> spellChoices(subcommand.getCommandSpec()));
    }
}
