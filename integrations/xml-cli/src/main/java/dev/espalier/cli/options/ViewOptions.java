package dev.espalier.cli.options;

import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.parse.View;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.regex.Pattern;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options that describe a view. */
public final class ViewOptions extends SettingOptions {
    private static final Pattern NAME_AND_PATH = Pattern.compile("([^-=\\[/][^=\\[]*)=(.*)", Pattern.DOTALL);

    @Option(
            names = "--column",
            paramLabel = "NAME=PATH",
            parameterConsumer = Columns.class,
            description = "Columns, each with its path from the row, such as item=Item/Name.")
    private List<String> columns = new ArrayList<>();

    public ViewOptions() {
        super(Setting.in(Setting.Scope.VIEW));
    }

    public boolean isGiven() {
        return settings().text(Setting.ROW).isPresent() || !columns.isEmpty();
    }

    public View view() {
        boolean rows = settings().text(Setting.ROW).isPresent();
        if (!rows || columns.isEmpty()) {
            throw usage("Missing required option: " + (rows ? "'--column=NAME=PATH'" : "'--row=PATH'"));
        }
        try {
            return View.of(settings());
        } catch (SchemaException e) {
            throw usage(e.reason());
        }
    }

    /** Takes one column and any that follow it, but leaves inputs alone. */
    static final class Columns implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // picocli's choice.
        public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec command) {
            if (args.isEmpty() || !NAME_AND_PATH.matcher(args.peek()).matches()) {
                throw new ParameterException(
                        command.commandLine(),
                        "--column needs NAME=PATH, such as item=Item/Name"
                                + (args.isEmpty() ? "" : ", but got " + args.peek()));
            }
            List<String> columns = option.getValue();
            do {
                columns.add(args.pop());
            } while (!args.isEmpty()
                    && NAME_AND_PATH.matcher(args.peek()).matches()
                    && !new File(args.peek()).exists());
        }
    }
}
