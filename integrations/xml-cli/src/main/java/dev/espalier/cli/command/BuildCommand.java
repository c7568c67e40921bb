package dev.espalier.cli.command;

import dev.espalier.EspalierException;
import dev.espalier.build.Mapping;
import dev.espalier.cli.options.CsvOptions;
import dev.espalier.cli.options.DatabaseOptions;
import dev.espalier.cli.options.DocumentOptions;
import dev.espalier.cli.options.FileSet;
import dev.espalier.cli.options.SchemaArguments;
import dev.espalier.cli.options.SchemaOptions;
import dev.espalier.cli.terminal.Terminal;
import dev.espalier.files.KindFolders;
import dev.espalier.files.TableFile;
import dev.espalier.files.TableFolder;
import dev.espalier.jdbc.LoadedTables;
import dev.espalier.jdbc.Query;
import dev.espalier.jdbc.TableRows;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description =
                "Build a document from a folder that flatten wrote, from a database, or from your own tables and a mapping.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BuildCommand implements Runnable {
    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "A folder that flatten wrote, edited or not.")
    private @Nullable Path folder;

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            description = "An XSD (repeat it for several), a DTD or a saved schema; DIR has its own.")
    private List<String> schemaFiles = new ArrayList<>();

    @Option(names = "--map", paramLabel = "FILE", description = "Says where the columns of --rows go.")
    private @Nullable Path mappingFile;

    @Option(
            names = "--rows",
            paramLabel = "NAME=FILE",
            arity = "1..*",
            description = "The tables that the mapping names; with --db, NAME=QUERY.")
    private List<String> tables = new ArrayList<>();

    @Mixin
    private DatabaseOptions database;

    @Mixin
    private DocumentOptions document;

    @Mixin
    private BuildOptions options;

    @Mixin
    private CsvOptions csv;

    @Mixin
    private SchemaOptions schemas;

    BuildCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        spareInputs();
        boolean unmapped = mappingFile == null && tables.isEmpty();
        if (folder != null && unmapped && !database.isGiven()) {
            fromFolder(folder);
        } else if (folder == null && unmapped && database.isGiven()) {
            database.use(this::fromDatabase);
        } else if (folder == null && mappingFile != null && !schemaFiles.isEmpty()) {
            fromTables(mappingFile);
        } else {
            throw usage("Give either DIR, or --db, or --schema, --map and --rows.");
        }
    }

    private void spareInputs() {
        List<Object> inputs = new ArrayList<>(schemaFiles);
        Stream.of(folder, mappingFile).filter(Objects::nonNull).forEach(inputs::add);
        tables.forEach(table -> inputs.add(table.substring(table.indexOf('=') + 1)));
        if (folder != null) {
            inputs.addAll(KindFolders.in(TableFolder.at(folder)).writtenFiles());
        }
        FileSet used = new FileSet(inputs);
        used.spare("--out", List.of(document.out()));
        inputs.add(document.out());
        new FileSet(inputs).spare("--rejects", options.rejectsFile().stream().toList());
        used.spare("--out", KindFolders.in(TableFolder.at(document.out())).writtenFiles());
    }

    private void fromDatabase(Connection connection) {
        Map<String, HierarchicalSchema> kinds = new LinkedHashMap<>();
        if (options.writesEach() && schemaFiles.isEmpty() && database.table().isEmpty()) {
            LoadedTables.all(connection)
                    .forEach(load -> load.findSchema().ifPresent(schema -> kinds.put(load.name(), schema)));
        }
        if (kinds.isEmpty()) {
            kinds.put("", schemaFiles.isEmpty() ? database.tablesIn(connection).schema() : givenSchema());
        }
        try (TableRows rows = TableRows.of(connection)) {
            kinds.forEach((kind, schema) -> write(schema, rows, kinds.size() == 1 ? "" : kind));
        }
    }

    private HierarchicalSchema givenSchema() {
        return schemas.read(new SchemaArguments(schemaFiles), List.of(), terminal);
    }

    private void write(HierarchicalSchema schema, RowSource rows, String kind) {
        if (schema.isPruned()) {
            terminal.note("warning: The schema leaves out paths, so the document will lack them.");
        }
        options.write(schema, null, builder -> builder.from(rows), document, kind, terminal);
    }

    private void fromFolder(Path rows) {
        TableFolder saved = TableFolder.at(rows).with(csv.options(schemas.readLimits()));
        Map<String, TableFolder> all = KindFolders.in(saved).folders();
        // A schema picks the kind whose tables lie in the folder itself.
        Map<String, TableFolder> kinds = !schemaFiles.isEmpty() && all.containsValue(saved) ? Map.of() : all;
        if (!kinds.isEmpty() && !(options.writesEach() && schemaFiles.isEmpty())) {
            throw new EspalierException(rows + " holds several kinds of document: " + String.join(", ", kinds.keySet())
                    + ". Name the folder of one, or build them all with --each and no --schema.");
        }
        (kinds.isEmpty() ? Map.of("", saved) : kinds).forEach((kind, tables) -> {
            HierarchicalSchema schema = schemaFiles.isEmpty() ? tables.schema() : givenSchema();
            write(schema, tables.rows(schema, warning -> terminal.note("warning: " + warning)), kind);
        });
    }

    private void fromTables(Path file) {
        if (database.isGiven()) {
            database.use(connection -> fromTables(file, query -> Query.of(connection, query)));
        } else {
            fromTables(file, name -> TableFile.of(Path.of(name)).with(csv.options(schemas.readLimits())));
        }
    }

    private void fromTables(Path file, Function<String, Iterable<?>> opener) {
        Map<String, Iterable<?>> rows = new LinkedHashMap<>();
        for (String table : tables) {
            String[] parts = table.split("=", 2);
            if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
                throw usage("--rows needs NAME=FILE, such as payments=payments.csv, found '" + table + "'.");
            }
            if (rows.put(parts[0], opener.apply(parts[1])) != null) {
                throw usage("--rows names the table '" + parts[0] + "' twice.");
            }
        }
        Mapping mapping = Mapping.load(file);
        SchemaArguments given = new SchemaArguments(schemaFiles);
        SchemaBuilder source = schemas.builderOf(given);
        HierarchicalSchema schema = schemas.build(
                given.isSaved() ? source : mapping.rootName().map(source::root).orElse(source), terminal);
        options.write(schema, mapping, builder -> builder.from(mapping, rows), document, "", terminal);
    }

    private ParameterException usage(String problem) {
        return new ParameterException(command.commandLine(), problem);
    }
}
