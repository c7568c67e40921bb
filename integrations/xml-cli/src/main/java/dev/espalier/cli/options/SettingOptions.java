package dev.espalier.cli.options;

import dev.espalier.Setting;
import dev.espalier.SettingType;
import dev.espalier.Settings;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** A mixin that offers entries of the table of {@link Setting}s as options: {@code maxDepth} as {@code --max-depth}. */
@Command
public class SettingOptions {
    private final List<Setting> offered;

    @SuppressWarnings("NullAway.Init") // Set before the arguments are parsed.
    private CommandSpec command;

    public SettingOptions(List<Setting> offered) {
        this.offered = offered;
    }

    /** Adds the options of these mixins to a command and its subcommands. One that a command declares itself stays. */
    public static void addTo(CommandSpec command) {
        for (CommandSpec mixin : command.mixins().values()) {
            if (mixin.userObject() instanceof SettingOptions options) {
                options.command = command;
                options.offered.stream()
                        .filter(setting -> command.findOption(nameOf(setting)) == null)
                        .forEach(setting -> command.addOption(optionOf(setting)));
            }
        }
        command.subcommands().values().forEach(subcommand -> addTo(subcommand.getCommandSpec()));
    }

    private static OptionSpec optionOf(Setting setting) {
        SettingType type = setting.type();
        OptionSpec.Builder option = OptionSpec.builder(nameOf(setting)).description(setting.help());
        if (type.label().isEmpty()) {
            return option.type(Boolean.class)
                    .negatable(type.equals(SettingType.TOGGLE))
                    .build();
        }
        if (type.label().contains("|")) {
            option.completionCandidates(List.of(type.label().split("\\|", -1)));
        }
        return option.paramLabel(type.label())
                .type(type.repeats() ? List.class : String.class)
                .auxiliaryTypes(String.class)
                .converters(value -> {
                    try {
                        return type.check(value);
                    } catch (IllegalArgumentException e) {
                        throw new TypeConversionException("it " + e.getMessage());
                    }
                })
                .build();
    }

    private static String nameOf(Setting setting) {
        return "--" + setting.spelled("-");
    }

    /** Spells the settings that a message names as a command's options, without advice that the command cannot take. */
    public static String respell(String message, CommandSpec command) {
        return Setting.respell(
                message,
                (setting, value) -> Optional.ofNullable(command.findOption(nameOf(setting)))
                        .map(option -> value.equals("false")
                                ? "--no-" + setting.spelled("-")
                                : (nameOf(setting) + " " + value).strip()));
    }

    /** Does the same for the command that has these options. */
    public final String respell(String message) {
        return respell(message, command);
    }

    /** Returns the values that were given. Unless the user says otherwise, there is a thread for each core. */
    public final Settings settings() {
        Settings settings = Settings.NONE.with(
                Setting.THREADS, List.of(Integer.toString(Runtime.getRuntime().availableProcessors())));
        for (Setting setting : offered) {
            Object value = command.findOption(nameOf(setting)).getValue();
            if (value != null) {
                List<?> values = value instanceof List<?> several ? several : List.of(value);
                settings = settings.with(
                        setting, values.stream().map(String::valueOf).toList());
            }
        }
        return settings;
    }

    public final ParameterException usage(String problem) {
        return new ParameterException(command.commandLine(), respell(problem, command));
    }
}
