package dev.espalier.jdbc;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.load.LedgerTable;
import dev.espalier.jdbc.internal.load.LoadCatalog;
import dev.espalier.jdbc.internal.load.LockedDatabase;
import dev.espalier.ledger.LoadedSource;
import dev.espalier.schema.HierarchicalSchema;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a {@link Loader} made in a connection's current schema. Not thread-safe.
 *
 * <pre>{@code
 * LoadedTables tables = LoadedTables.in(connection);
 * try (TableRows rows = tables.read()) {
 *     HierarchyBuilder.of(tables.schema()).from(rows).writeTo(Path.of("orders.xml"));
 * }
 * }</pre>
 */
public final class LoadedTables {
    private final Connection connection;
    private final String name;
    private @Nullable HierarchicalSchema schema;

    private LoadedTables(Connection connection, String name) {
        this.connection = connection;
        this.name = name;
    }

    /** Returns the tables of every load, by the name of their root table. */
    public static List<LoadedTables> all(Connection connection) {
        return Failures.attempt("read what is loaded", () -> {
            LoadCatalog catalog = new LoadCatalog(Dialect.of(connection));
            if (!catalog.exists()) {
                return List.of();
            }
            if (catalog.isUnsettled()) {
                LockedDatabase.open(connection).close();
            }
            return catalog.loads().stream()
                    .map(name -> new LoadedTables(connection, name))
                    .toList();
        });
    }

    /**
     * Returns the tables of the only load.
     *
     * @throws SchemaException if there is none, or there are several
     */
    public static LoadedTables in(Connection connection) {
        List<LoadedTables> all = all(connection);
        if (all.size() != 1) {
            throw new SchemaException(
                    all.isEmpty()
                            ? "Nothing was loaded into this database schema. Check the URL, or load first."
                            : "The database has several loads. Name the root table of one (--table): " + all + ".");
        }
        return all.get(0);
    }

    /** Returns the tables of the load whose root table has this name, if there is one. */
    public static Optional<LoadedTables> find(Connection connection, String rootTable) {
        return all(connection).stream()
                .filter(tables -> tables.name.equals(rootTable))
                .findFirst();
    }

    /** Returns the name of the root table, or of the first view's. */
    public String name() {
        return name;
    }

    /** Returns the schema of the last load, which the database keeps; a load of views has none. */
    public Optional<HierarchicalSchema> findSchema() {
        if (schema == null) {
            schema = Failures.attempt("read the schema", () -> new LoadCatalog(Dialect.of(connection)).schemaOf(name))
                    .orElse(null);
        }
        return Optional.ofNullable(schema);
    }

    /**
     * Returns the schema of the last load.
     *
     * @throws SchemaException if the tables hold views
     */
    public HierarchicalSchema schema() {
        return findSchema()
                .orElseThrow(() -> new SchemaException("\"" + name + "\" was loaded as a view, which has no schema"));
    }

    /** Returns the ledger, in the order of the ordinals. */
    public List<LoadedSource> sources() {
        return Failures.attempt(
                "read the ledger", () -> new LedgerTable(Dialect.of(connection).sql(), name).lines());
    }

    /**
     * Starts to read the rows, as they are now. The caller closes them.
     *
     * @throws SchemaException if a load has changed the tables since their {@link #schema()} was read
     */
    public TableRows read() {
        TableRows rows = TableRows.of(connection);
        try {
            HierarchicalSchema known = schema;
            schema = null;
            Optional<HierarchicalSchema> now = findSchema();
            if (known != null
                    && now.filter(other -> other.changesSince(known).changes().isEmpty())
                            .isEmpty()) {
                throw new SchemaException(
                        "A load has just changed the tables of \"" + name + "\". Read their schema and them again.");
            }
            schema = known != null ? known : schema;
            return rows;
        } catch (RuntimeException e) {
            try (rows) {
                throw e;
            }
        }
    }

    /**
     * Deletes the rows of the source with this name, and its line in the ledger, and commits.
     *
     * @throws DataException if the ledger has no such source
     */
    public void remove(String source) {
        int removed = Failures.attempt("remove " + source, () -> {
            try (LockedDatabase database = LockedDatabase.open(connection)) {
                return database.remove(name, source);
            }
        });
        if (removed == 0) {
            throw new DataException("No source named \"" + source + "\" is loaded into \"" + name
                    + "\". The table _espalier_sources lists those that are.");
        }
    }

    /** Drops the tables and views that the loader made, and no others, and commits. */
    public void drop() {
        Failures.attempt("drop the tables of \"" + name + "\"", () -> {
            try (LockedDatabase database = LockedDatabase.open(connection)) {
                database.drop(name);
                return name;
            }
        });
    }

    @Override
    public String toString() {
        return name;
    }
}
