package dev.espalier.cli;

import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.parse.View;
import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that describe a view. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ViewOptions {
    private static final Pattern NAME_AND_PATH = Pattern.compile("([^-=\\[/][^=\\[]*)=(.*)", Pattern.DOTALL);

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--row",
            paramLabel = "PATH",
            description = "The elements that are rows, such as /Invoice/InvoiceLine.")
    private @Nullable String rows;

    @Option(
            names = "--column",
            paramLabel = "NAME=PATH",
            parameterConsumer = Columns.class,
            description = "Columns, each with its path from the row, such as item=Item/Name.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--first", paramLabel = "NAME", description = "Take the first of a column's matches.")
    private List<String> first = new ArrayList<>();

    @Option(
            names = "--joined",
            paramLabel = "NAME[=SEPARATOR]",
            mapFallbackValue = ", ",
            description = "Join all of a column's matches (with a comma and a space).")
    private Map<String, String> joined = new LinkedHashMap<>();

    @Option(names = "--list", paramLabel = "NAME", description = "List all of a column's matches, as a JSON array.")
    private List<String> listed = new ArrayList<>();

    @Option(names = "--as", paramLabel = "NAME=TYPE", description = "Give a column a type, such as total=decimal.")
    private Map<String, ValueType> types = new LinkedHashMap<>();

    @Option(names = "--namespace", paramLabel = "PREFIX=URI", description = "Bind a prefix for the paths.")
    private Map<String, String> namespaces = new LinkedHashMap<>();

    @Option(names = "--source-column", paramLabel = "NAME", description = "Start each row with the name of its file.")
    private @Nullable String sourceColumn;

    boolean isGiven() {
        return rows != null || !columns.isEmpty();
    }

    View view() {
        if (rows == null || columns.isEmpty()) {
            throw usage("Missing required option: " + (rows == null ? "'--row=PATH'" : "'--column=NAME=PATH'"));
        }
        try {
            View view = View.rows(rows);
            for (Map.Entry<String, String> bound : namespaces.entrySet()) {
                view = view.namespace(bound.getKey(), bound.getValue());
            }
            view = sourceColumn == null ? view : view.sourceColumn(sourceColumn);
            List<String> names = new ArrayList<>();
            for (String column : columns) {
                String name = column.substring(0, column.indexOf('='));
                names.add(name);
                view = refine(view.column(name, column.substring(name.length() + 1)), name);
            }
            Stream.of(first, joined.keySet(), listed, types.keySet())
                    .flatMap(Collection::stream)
                    .filter(name -> !names.contains(name))
                    .forEach(name -> {
                        throw usage("There is no column \"" + name + "\". Known: " + String.join(", ", names) + ".");
                    });
            return view;
        } catch (SchemaException e) {
            throw usage(e.reason());
        }
    }

    private View refine(View view, String name) {
        if (Stream.of(first, joined.keySet(), listed)
                        .filter(names -> names.contains(name))
                        .count()
                > 1) {
            throw usage("Give column \"" + name + "\" only one of --first, --joined and --list.");
        }
        View typed = types.containsKey(name) ? view.as(types.get(name)) : view;
        if (joined.containsKey(name)) {
            return typed.joined(joined.get(name));
        }
        return first.contains(name) ? typed.first() : listed.contains(name) ? typed.list() : typed;
    }

    private ParameterException usage(String reason) {
        return new ParameterException(command.commandLine(), reason);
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
