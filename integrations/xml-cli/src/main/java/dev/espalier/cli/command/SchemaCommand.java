package dev.espalier.cli.command;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Setting;
import dev.espalier.Source;
import dev.espalier.build.Mapping;
import dev.espalier.cli.describe.ColumnUsage;
import dev.espalier.cli.describe.SchemaDiagram;
import dev.espalier.cli.describe.SchemaJson;
import dev.espalier.cli.describe.SchemaMap;
import dev.espalier.cli.describe.SchemaPage;
import dev.espalier.cli.describe.SchemaTree;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.Kinds;
import dev.espalier.cli.options.SchemaArguments;
import dev.espalier.cli.options.SchemaOptions;
import dev.espalier.cli.terminal.Reports;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.codegen.RecordGenerator;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.DocumentKind;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import dev.espalier.sql.PathQuery;
import dev.espalier.sql.SqlTable;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(description = "Show the groups and columns of a schema, and save it.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SchemaCommand implements Runnable {
    enum Format {
        TEXT,
        JSON,
        DDL,
        MERMAID,
        MAP,
        MAPPING,
        JAVA,
        HTML
    }

    private final Terminal terminal;

    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE",
            description =
                    "XSDs, a DTD, a saved schema, or XML or JSON samples. Documents given with XSDs or a DTD tell the root.")
    private List<String> sources;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, ddl, mermaid, map, mapping, html or java.")
    private Format format = Format.TEXT;

    @Option(names = "--save", paramLabel = "FILE", description = "Also save the schema with its sources, for --schema.")
    private @Nullable Path save;

    @Option(names = "--doctype", description = "Read the DTD in the first document's DOCTYPE, rather than sample it.")
    private boolean doctype;

    @Option(names = "--roots", description = "Only list the candidate roots of an XSD or a DTD.")
    private boolean roots;

    @Option(names = "--files", description = "Only list the files that an XSD or a DTD consists of.")
    private boolean files;

    @Option(
            names = "--query",
            paramLabel = "PATH",
            parameterConsumer = Paths.class,
            description = "Only print the SQL that selects these paths from the tables, with its joins.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = "--show-values",
            description = "With html, also show a few of the documents' values in each column.")
    private boolean showValues;

    @Option(names = "--package", paramLabel = "NAME", description = "With java, the package of the records.")
    private @Nullable String packageName;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "With java, the source folder that the package goes into.")
    private @Nullable Path out;

    @Mixin
    private SchemaOptions options;

    SchemaCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        SchemaArguments schemas = doctype ? new SchemaArguments(sources.subList(0, 1)) : SchemaArguments.among(sources);
        if (roots || files) {
            list(schemas);
            return;
        }
        List<String> others = sources.stream()
                .filter(source -> !schemas.names().contains(source))
                .toList();
        if (showValues && (format != Format.HTML || others.isEmpty())) {
            throw options.usage("--show-values needs --format html and documents.");
        }
        if ((format == Format.JAVA) != (packageName != null) || (format == Format.JAVA) != (out != null)) {
            throw options.usage("--format java, --package and --out go together.");
        }
        List<?> own =
                Stream.concat(schemas.names().stream(), Stream.ofNullable(save)).toList();
        try (Inputs inputs = options.inputs(others, own, format == Format.HTML, terminal)) {
            DocumentKind kind =
                    Kinds.only(options.settings().with(Setting.SCHEMA, schemas.names()), inputs.sources(), terminal);
            HierarchicalSchema schema = kind.schema();
            List<Source> documents = kind.documents();
            if (save != null) {
                SchemaArguments.save(schema, save);
            }
            terminal.print(paths.isEmpty() ? describe(schema, documents) : PathQuery.sql(schema, paths) + ";\n");
        }
    }

    private String describe(HierarchicalSchema schema, List<Source> documents) {
        return switch (format) {
            case TEXT -> SchemaTree.of(schema);
            case JSON -> SchemaJson.of(schema, null);
            case DDL -> ddl(schema);
            case MERMAID -> SchemaDiagram.of(schema);
            case MAP -> SchemaMap.of(schema, terminal);
            case MAPPING -> Mapping.starter(schema);
            case JAVA -> records(schema);
            case HTML -> SchemaPage.of(schema, documents.isEmpty() ? null : usageBy(documents, schema));
        };
    }

    private String records(HierarchicalSchema schema) {
        RecordGenerator records = RecordGenerator.of(schema, requireNonNull(packageName));
        int count = records.writeTo(requireNonNull(out)).size();
        return "Wrote " + records.rootClass() + " and " + (count - 1) + " more classes to " + out + "\n";
    }

    /** A document that does not fit is no reason to do without the page. */
    private ColumnUsage usageBy(List<Source> documents, HierarchicalSchema schema) {
        ColumnUsage usage = new ColumnUsage(showValues);
        Report report = Flattener.builder(schema)
                .settings(options.settings())
                .badValues(OnProblem.IGNORE)
                .unknownContent(OnProblem.IGNORE)
                .badSources(OnProblem.IGNORE)
                .build()
                .flatten(documents, usage);
        if (report.skippedSources() + report.totalIgnored() > 0) {
            terminal.note("warning: The counts leave out what does not fit the schema.");
            Reports.summarize(report, terminal);
        }
        return usage;
    }

    private void list(SchemaArguments schemas) {
        if (schemas.isEmpty() || schemas.isSaved()) {
            throw new EspalierException("--roots and --files need an XSD or a DTD.");
        }
        SchemaFiles.Contents contents = options.files(schemas).contents(options.readLimits());
        terminal.print(Stream.concat(
                        roots ? contents.roots().stream() : Stream.empty(),
                        files ? contents.files().stream() : Stream.empty())
                .map(line -> line + "\n")
                .collect(Collectors.joining()));
    }

    private static String ddl(HierarchicalSchema schema) {
        List<SqlTable> tables = SqlTable.of(schema.groups());
        StringBuilder script = new StringBuilder();
        Consumer<String> add = statement -> script.append(statement).append(";\n");
        for (SqlTable table : tables) {
            add.accept(table.create());
            table.parentIndex().ifPresent(add);
            table.comments().forEach(add);
            script.append('\n');
        }
        tables.forEach(table -> table.foreignKey().ifPresent(add));
        return script.toString();
    }

    /** Takes one path and any that follow it, but leaves sources alone. */
    static final class Paths implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // picocli's choice.
        public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec command) {
            if (args.isEmpty() || args.peek().startsWith("--")) {
                throw new ParameterException(command.commandLine(), "--query needs a path, such as /orders/order/@id");
            }
            List<String> paths = option.getValue();
            do {
                paths.add(args.pop());
            } while (!args.isEmpty() && isPathLike(paths.get(0), args.peek()));
        }

        /** All paths start at the one root, which tells them from globs and misspelt files. */
        private static boolean isPathLike(String path, String argument) {
            return rootOf(argument).equals(rootOf(path)) && !new File(argument).exists();
        }

        private static String rootOf(String path) {
            return path.replaceFirst("^/*(?:[^/:]*:)?([^/\\[]*).*", "$1");
        }
    }
}
