package dev.espalier.cli.command;

import dev.espalier.EspalierException;
import dev.espalier.cli.describe.SchemaDiagram;
import dev.espalier.cli.describe.SchemaJson;
import dev.espalier.cli.describe.SchemaMap;
import dev.espalier.cli.describe.SchemaPage;
import dev.espalier.cli.describe.SchemaTree;
import dev.espalier.cli.options.Inputs;
import dev.espalier.cli.options.SchemaArguments;
import dev.espalier.cli.options.SchemaOptions;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import dev.espalier.sql.SqlTable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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
            description = "text (the default), json, ddl, mermaid, map or html.")
    private Format format = Format.TEXT;

    @Option(names = "--save", paramLabel = "FILE", description = "Also save the schema with its sources, for --schema.")
    private @Nullable Path save;

    @Option(names = "--doctype", description = "Read the DTD in the first document's DOCTYPE, rather than sample it.")
    private boolean doctype;

    @Option(names = "--roots", description = "Only list the candidate roots of an XSD or a DTD.")
    private boolean roots;

    @Option(names = "--files", description = "Only list the files that an XSD or a DTD consists of.")
    private boolean files;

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
        HierarchicalSchema schema = build(schemas);
        if (save != null) {
            SchemaArguments.save(schema, save);
        }
        terminal.print(
                switch (format) {
                    case TEXT -> SchemaTree.of(schema);
                    case JSON -> SchemaJson.of(schema);
                    case DDL -> ddl(schema);
                    case MERMAID -> SchemaDiagram.of(schema);
                    case MAP -> SchemaMap.of(schema, terminal);
                    case HTML -> SchemaPage.of(schema);
                });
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

    private HierarchicalSchema build(SchemaArguments schemas) {
        List<String> others = sources.stream()
                .filter(source -> !schemas.names().contains(source))
                .toList();
        List<?> own =
                Stream.concat(schemas.names().stream(), Stream.ofNullable(save)).toList();
        try (Inputs documents = options.inputs(others, own, false, terminal)) {
            return schemas.isEmpty()
                    ? options.build(HierarchicalSchema.fromSamples(documents.sources()), terminal)
                    : options.read(schemas, documents.sources(), terminal);
        }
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
}
