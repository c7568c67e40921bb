package dev.espalier.jdbc.internal.load;

import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Transaction;
import dev.espalier.ledger.LoadedSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A database while this process alone may change its loads, with whatever an interrupted load left undone finished.
 * Closing undoes what was not committed.
 *
 * <p>Where definitions commit by themselves, a load fills new tables and columns under draft names, and its commit only
 * writes down what is left to do. Whoever comes next can then {@linkplain #settle settle} that.
 */
public final class LockedDatabase implements AutoCloseable {
    private final Dialect dialect;
    private final Sql sql;
    private final LoadCatalog catalog;
    private final TableDefinitions definitions;
    private final Transaction transaction;
    private Dialect.@Nullable Held lock;
    private boolean unsettled;

    private LockedDatabase(Connection connection) throws SQLException {
        this.dialect = Dialect.of(connection);
        this.sql = dialect.sql();
        this.catalog = new LoadCatalog(dialect);
        this.definitions = new TableDefinitions(dialect);
        this.transaction = new Transaction(connection);
    }

    /** Waits for any other loader. */
    public static LockedDatabase open(Connection connection) throws SQLException {
        LockedDatabase database = new LockedDatabase(connection);
        try {
            database.enter();
            return database;
        } catch (SQLException | RuntimeException e) {
            try (database) {
                throw e;
            }
        }
    }

    private void enter() throws SQLException {
        lock = dialect.lock();
        catalog.bringUpToDate();
        if (!dialect.rollsBackDefinitions()) {
            sql.commit();
            settle();
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Creates and alters the tables of some loads. That comes before any of their rows, since it may commit. */
    public void define(List<DatabaseStore> stores) throws SQLException {
        unsettled = !dialect.rollsBackDefinitions();
        for (DatabaseStore store : stores) {
            store.define();
        }
    }

    /** Commits the rows of some loads with the catalog, and puts their tables in place. */
    public void commit(List<DatabaseStore> stores) throws SQLException {
        catalog.clearPending();
        for (DatabaseStore store : stores) {
            store.finish();
        }
        if (unsettled) {
            sql.commit();
            settle();
        }
        for (DatabaseStore store : stores) {
            store.updateViews();
        }
        sql.commit();
    }

    /** Does what the catalog says is left to do, and drops any other drafts. */
    private void settle() throws SQLException {
        unsettled = false;
        for (String load : catalog.unpublished()) {
            publish(load);
        }
        for (PendingChange change : catalog.pending()) {
            definitions.complete(change);
        }
        catalog.clearPending();
        sql.commit();
        definitions.dropDrafts();
    }

    private void publish(String load) throws SQLException {
        List<OwnedTable> tables = new ArrayList<>(catalog.tables(load));
        sql.execute(
                definitions.drop(tables.stream().filter(OwnedTable::obsolete).toList()));
        tables.removeIf(OwnedTable::obsolete);
        catalog.write(load, tables);
        sql.commit();
        List<OwnedTable> drafts =
                tables.stream().filter(table -> !table.draft().isEmpty()).toList();
        Set<String> existing = sql.tables();
        for (OwnedTable table : drafts) {
            if (existing.contains(table.draft())) {
                sql.execute(definitions.publish(table));
            }
        }
        sql.execute(definitions.keysOf(drafts, tables));
        catalog.write(load, tables.stream().map(table -> table.withDraft("")).toList());
        sql.commit();
    }

    /** Deletes the rows of the sources with a name, and returns how many sources that were. */
    public int remove(String load, String source) throws SQLException {
        LedgerTable ledger = new LedgerTable(sql, load);
        List<LoadedSource> lines = ledger.lines().stream()
                .filter(line -> line.fingerprint().isNamed(source))
                .toList();
        ledger.remove(lines, catalog.tables(load));
        sql.commit();
        return lines.size();
    }

    /** Drops the tables of a load, and forgets it. */
    public void drop(String load) throws SQLException {
        new LedgerTable(sql, load).clear();
        catalog.forget(load);
        catalog.write(
                load, catalog.tables(load).stream().map(OwnedTable::replaced).toList());
        publish(load);
    }

    @Override
    @SuppressWarnings("try") // They are there only to be closed, each even if another fails.
    public void close() throws SQLException {
        try (transaction;
                Dialect.Held held = lock) {
            sql.rollback();
            if (unsettled) {
                settle();
            }
        }
    }
}
