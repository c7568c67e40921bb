package dev.espalier.jdbc.internal.load;

import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Transaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database while this process alone may change its loads, with whatever an interrupted load left undone finished.
 * Closing rolls back what was not committed.
 */
public final class Workspace implements AutoCloseable {
    final Dialect dialect;
    final Sql sql;
    final Books books;
    final Definitions definitions;
    private final Transaction transaction;
    private Dialect.@Nullable Held lock;

    private Workspace(Connection connection) throws SQLException {
        this.dialect = Dialect.of(connection);
        this.sql = dialect.sql();
        this.books = new Books(dialect);
        this.definitions = new Definitions(dialect);
        this.transaction = new Transaction(connection);
    }

    /** Waits for any other loader. */
    public static Workspace open(Connection connection) throws SQLException {
        Workspace workspace = new Workspace(connection);
        try {
            workspace.enter();
            return workspace;
        } catch (SQLException | RuntimeException e) {
            try (workspace) {
                throw e;
            }
        }
    }

    private void enter() throws SQLException {
        lock = dialect.lock();
        if (!books.exist()) {
            books.create();
        }
        if (!dialect.rollsBackDefinitions()) {
            sql.commit();
            for (String load : unpublished(books)) {
                definitions.publish(books, load);
            }
            definitions.dropDrafts();
        }
    }

    /** Returns the loads that were interrupted between their commit and putting their tables in place. */
    public static List<String> unpublished(Books books) throws SQLException {
        return books.entries().stream()
                .filter(entry -> entry.obsolete() || !entry.draft().isEmpty())
                .map(Entry::load)
                .distinct()
                .toList();
    }

    /** Deletes the rows of the sources with a name, and returns how many sources that were. */
    public int remove(String load, String source) throws SQLException {
        Ledger ledger = new Ledger(sql, load);
        List<Integer> ordinals =
                ledger.named(source).stream().map(Ledger.Line::ordinal).toList();
        ledger.remove(ordinals, books.entries(load));
        sql.commit();
        return ordinals.size();
    }

    /** Drops the tables of a load, and forgets it. */
    public void drop(String load) throws SQLException {
        new Ledger(sql, load).clear();
        books.forget(load);
        books.write(load, books.entries(load).stream().map(Entry::replaced).toList());
        definitions.publish(books, load);
        sql.commit();
    }

    @Override
    @SuppressWarnings("try") // They are there only to be closed, each even if another fails.
    public void close() throws SQLException {
        try (transaction;
                Dialect.Held held = lock) {
            sql.rollback();
        }
    }
}
