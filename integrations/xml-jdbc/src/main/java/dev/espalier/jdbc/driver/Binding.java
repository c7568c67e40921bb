package dev.espalier.jdbc.driver;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.jdbc.LoadMode;
import dev.espalier.jdbc.LoadedTables;
import dev.espalier.jdbc.Loader;
import dev.espalier.jdbc.TableRows;
import dev.espalier.jdbc.driver.ConnectionProperties.Own;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.DocumentKinds;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.TableNames;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files whose rows one database schema holds. Its methods want that schema to be the connection's current one. */
final class Binding {
    /** Above the keys of a million files, and still exact in tools that show numbers as doubles. */
    private static final long FIRST_INSERTED_KEY = 1L << 52;

    private final Connection connection;
    private final Settings settings;
    private final boolean numbersNewRows;

    /** Each file, with its hash when the tables last agreed with it, or empty if they never did. */
    private final Map<Path, String> files = new LinkedHashMap<>();

    private @Nullable HierarchicalSchema schema;
    private boolean readOnly;

    Binding(Connection connection, ConnectionProperties properties) {
        this.connection = connection;
        this.settings = properties.settings();
        this.numbersNewRows = properties.text(Own.DB).isEmpty();
    }

    void forbidWriting() {
        readOnly = true;
    }

    boolean isReadOnly() {
        return readOnly;
    }

    /** Binds a file without loading it, and makes its tables unless they are there. */
    void attach(Path file) throws SQLException {
        HierarchicalSchema given;
        try (Sources documents = documentsIn(List.of(file))) {
            given = schemaFor(documents.list());
        }
        boolean inferred = settings.text(Setting.SCHEMA).isEmpty();
        load(inferred ? tablesOf(given).map(LoadedTables::schema).orElse(given) : given, LoadMode.APPEND, List.of());
        files.put(file, "");
    }

    /** Replaces the rows with those of the files that are bound. */
    void reload() throws SQLException {
        replace(List.copyOf(files.keySet()));
    }

    /** Replaces the rows, and the files that are bound. */
    void replace(List<Path> paths) throws SQLException {
        HierarchicalSchema before = schema;
        HierarchicalSchema after;
        Map<Path, String> hashes = hashesOf(paths);
        try (Sources documents = documentsIn(paths)) {
            after = schemaFor(documents.list());
            if (before != null
                    && TableNames.predecessorOf(after, List.of(before), List.of())
                            .isEmpty()) {
                // The tables of another kind must go first to free their names, so the file is tried before that.
                Flattener.builder(after).settings(settings).build().flatten(picked(documents.list()), batch -> {});
                drop();
            }
            load(after, LoadMode.REPLACE, documents.list());
        }
        files.clear();
        files.putAll(hashes);
    }

    /** Adds the rows of one more file. */
    void append(Path file) throws SQLException {
        if (schema == null) {
            replace(List.of(file));
            return;
        }
        if (files.keySet().stream().map(Rewrite::realPathOf).anyMatch(Rewrite.realPathOf(file)::equals)) {
            throw new EspalierException(file + " is bound already. To read it again, run SYNCHRONIZE FROM FILE.");
        }
        boolean inferred = settings.text(Setting.SCHEMA).isEmpty();
        Map<Path, String> hashes = hashesOf(List.of(file));
        try (Sources documents = documentsIn(List.of(file))) {
            load(
                    inferred
                            ? schema.update(HierarchicalSchema.fromSamples(documents.list())
                                            .settings(settings))
                                    .schema()
                            : schema,
                    LoadMode.APPEND,
                    documents.list());
        }
        files.putAll(hashes);
    }

    private Sources documentsIn(List<Path> paths) {
        return Sources.in(
                paths.stream().map(Source::of).toList(),
                settings.applyTo(ReadLimits.DEFAULT),
                settings.temporaryFolder());
    }

    private static Map<Path, String> hashesOf(List<Path> paths) {
        Map<Path, String> hashes = new LinkedHashMap<>();
        paths.forEach(file -> hashes.put(file, Rewrite.hashOf(file)));
        return hashes;
    }

    private void load(HierarchicalSchema next, LoadMode mode, List<Source> documents) throws SQLException {
        Loader.builder(next)
                .flattener(Flattener.builder(next)
                        .keepingComments()
                        .settings(settings)
                        .build())
                .mode(mode)
                .build()
                .load(connection, picked(documents));
        // Other kinds in a shared database schema may have pushed the tables to other names.
        schema = tablesOf(next).orElseThrow().schema();
        if (numbersNewRows) {
            numberNewRows(schema);
        }
    }

    /** Gives an inserted row a key above those of every file's rows, which puts it after its siblings. */
    private void numberNewRows(HierarchicalSchema loaded) throws SQLException {
        Sql sql = Dialect.of(connection).sql();
        String keys = sql.quote(connection.getSchema()) + "." + sql.quote("_espalier_keys");
        sql.execute("CREATE SEQUENCE IF NOT EXISTS " + keys + " START WITH " + FIRST_INSERTED_KEY);
        for (Group group : loaded.groups()) {
            String key = group.findColumn(Column.Role.ID).orElseThrow().name();
            sql.execute("ALTER TABLE " + sql.quote(group.name()) + " ALTER COLUMN " + sql.quote(key)
                    + " SET DEFAULT NEXT VALUE FOR " + keys);
        }
    }

    void makeRoomFor(String databaseSchema, int places) throws SQLException {
        DecimalPlaces.widen(
                Dialect.of(connection).sql(),
                databaseSchema,
                requireNonNull(schema).groups(),
                places);
    }

    private List<Source> picked(List<Source> documents) {
        return DocumentKinds.of(documents, settings).documents();
    }

    private HierarchicalSchema schemaFor(List<Source> documents) {
        return DocumentKinds.of(documents, settings).only().schema();
    }

    /** Drafts the files anew from the rows. */
    void draft(Rewrite rewrite) {
        HierarchicalSchema current = requireNonNull(schema);
        if (readOnly) {
            throw new EspalierException("The file is open read-only, so it is not written");
        }
        if (Stream.of(Setting.BAD_VALUES, Setting.UNKNOWN_CONTENT, Setting.BAD_FILES)
                .anyMatch(policy -> settings.choice(policy, OnProblem.FAIL) != OnProblem.FAIL)) {
            throw new EspalierException(
                    "The connection sets bad content aside, so writing the file could lose it."
                            + " Connect without bad_values, unknown_content and bad_files, or build another file from the tables.");
        }
        if (settings.text(Setting.DOCUMENTS_AT).isPresent() || settings.flag(Setting.MULTI_DOCUMENT, false)) {
            throw new EspalierException("The tables hold the documents but not what is around them, so writing the file"
                    + " would lose that. Build other files from the tables.");
        }
        if (current.isPruned()) {
            throw new SchemaException("The schema leaves out paths, so writing the file would lose their content."
                    + " Connect with the whole schema, or build another file from the tables.");
        }
        try (TableRows rows = TableRows.of(connection)) {
            rewrite.draft(current, rows, files);
        }
    }

    void drop() {
        if (schema != null) {
            tablesOf(schema).ifPresent(LoadedTables::drop);
        }
    }

    private Optional<LoadedTables> tablesOf(HierarchicalSchema loaded) {
        Map<HierarchicalSchema, LoadedTables> stored = new LinkedHashMap<>();
        LoadedTables.all(connection).stream()
                .sorted(Comparator.comparing(tables -> !tables.name().equals(rootTableOf(loaded))))
                .forEach(tables -> tables.findSchema().ifPresent(old -> stored.put(old, tables)));
        return TableNames.predecessorOf(loaded, stored.keySet(), List.of()).map(stored::get);
    }

    private static String rootTableOf(HierarchicalSchema schema) {
        return schema.groups().get(0).name();
    }
}
