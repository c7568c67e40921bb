package dev.espalier.jdbc.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.parse.report.Reject;
import dev.espalier.sql.SqlTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes the tables of a load from what is there to what its content needs, around the transaction that fills them.
 * Closing without a commit undoes it.
 */
public final class Migration implements AutoCloseable {
    private final Workspace workspace;
    private final Content content;
    private final boolean transactional;
    private final Map<String, Target> targets = new LinkedHashMap<>();
    private final List<Entry> entries = new ArrayList<>();
    private final List<Entry> created = new ArrayList<>();
    private final List<Entry> obsolete = new ArrayList<>();
    private final List<Map.Entry<String, String>> addedColumns = new ArrayList<>();
    private boolean committed;

    public Migration(Workspace workspace, Content content) throws SQLException {
        this.workspace = workspace;
        this.content = content;
        this.transactional = workspace.dialect.rollsBackDefinitions();
    }

    /** Returns whether there is an earlier load of this name. */
    public boolean hasPredecessor() throws SQLException {
        return workspace.books.loads().contains(content.name());
    }

    /** Makes the tables ready for rows, empty if they are to be replaced. */
    public void prepare(boolean replace) throws SQLException {
        List<Entry> all = workspace.books.entries();
        List<Entry> loaded = all.stream()
                .filter(entry -> entry.load().equals(content.name()))
                .toList();
        List<SqlTable> tables = SqlTable.of(content.groups()).stream()
                .map(table -> table.retyped(workspace.dialect::fit))
                .toList();
        List<Entry> wanted = new ArrayList<>();
        for (SqlTable table : tables) {
            wanted.add(content.entryOf(table, nameOf(table.group(), all), workspace.dialect));
        }
        requireShortNames(wanted);
        Set<String> existing = workspace.sql.tables();
        Map<String, Entry> kept = keep(loaded, wanted, existing, replace);
        for (int i = 0; i < tables.size(); i++) {
            Entry old = kept.remove(wanted.get(i).name());
            if (old == null) {
                create(wanted.get(i), tables.get(i), existing);
            } else {
                extend(old, wanted.get(i), tables.get(i));
            }
        }
        entries.addAll(kept.values());
        workspace.books.save(content.name(), content.schema());
        if (replace) {
            ledger().clear();
            emptyKeptTables();
        }
    }

    /** The first load in a database that rejects anything gets the table {@code _rejects}. */
    private String nameOf(Group group, List<Entry> all) {
        String own = group.name() + "_" + Integer.toHexString(content.name().hashCode());
        boolean taken = all.stream()
                .anyMatch(entry -> entry.name().equals(entry.load().equals(content.name()) ? own : group.name()));
        return group.equals(Reject.GROUP) && taken ? own : group.name();
    }

    private void requireShortNames(List<Entry> wanted) throws SQLException {
        int most = workspace.sql.connection().getMetaData().getMaxColumnNameLength();
        for (Entry entry : wanted) {
            Stream.concat(Stream.of(entry.name()), entry.columns().keySet().stream())
                    .forEach(name -> {
                        if ((most > 0 && name.getBytes(UTF_8).length > most)
                                || name.lines().count() > 1) {
                            throw new SchemaException(
                                    "The database cannot take the name \"" + name + "\". Rename it to one line"
                                            + (most > 0 ? " of at most " + most + " bytes." : "."));
                        }
                    });
        }
    }

    /** Returns the tables and views that stay. Those that do not are taken out of the existing ones. */
    private Map<String, Entry> keep(List<Entry> loaded, List<Entry> wanted, Set<String> existing, boolean replace)
            throws SQLException {
        Map<String, Entry> intact = new LinkedHashMap<>();
        for (Entry entry : loaded) {
            if (workspace.definitions.isIntact(entry, existing)) {
                intact.put(entry.name(), entry);
            } else if (!replace && entry.kind() == Entry.Kind.GROUP) {
                throw new SchemaException("The table \"" + entry.name() + "\" of an earlier load is gone or has lost"
                        + " columns. Restore it, or replace the tables (--mode replace).");
            }
        }
        if (!replace && !loaded.isEmpty()) {
            Compatibility.require(
                    content, wanted, workspace.books.schemaOf(content.name()).orElse(null), loaded);
        } else if (!groupsOf(intact.values()).equals(groupsOf(wanted))) {
            existing.removeAll(intact.keySet());
            if (transactional) {
                workspace.definitions.drop(List.copyOf(intact.values()));
            } else {
                intact.values().forEach(entry -> obsolete.add(entry.replaced()));
            }
            intact.clear();
        }
        return intact;
    }

    private static List<Entry> groupsOf(Collection<Entry> entries) {
        return entries.stream()
                .filter(entry -> entry.kind() == Entry.Kind.GROUP)
                .toList();
    }

    private void create(Entry wanted, SqlTable table, Set<String> existing) throws SQLException {
        if (existing.stream().anyMatch(wanted.name()::equalsIgnoreCase)) {
            throw new SchemaException("The database already has a table \"" + wanted.name() + "\" that no load of \""
                    + content.name() + "\" created, and it is left alone. Rename the group (--rename), or load into"
                    + " another database or database schema.");
        }
        Entry entry = transactional ? wanted : wanted.withDraft(Definitions.uniqueName(Definitions.DRAFT));
        workspace.definitions.create(entry, table);
        created.add(entry);
        entries.add(entry);
        targets.put(table.group().name(), new Target(entry.currentName(), table, false));
    }

    private void extend(Entry old, Entry wanted, SqlTable table) throws SQLException {
        if (!old.columns().keySet().containsAll(wanted.columns().keySet())) {
            Set<String> present = workspace.sql.columnsOf(old.name()).keySet();
            for (String column : wanted.columns().keySet()) {
                if (!present.contains(column)) {
                    workspace.definitions.addColumn(wanted, table, column);
                    addedColumns.add(Map.entry(old.name(), column));
                }
            }
        }
        entries.add(wanted);
        targets.put(
                table.group().name(),
                new Target(old.name(), table, !old.parent().isEmpty()));
    }

    private void emptyKeptTables() throws SQLException {
        List<String> childrenFirst = new ArrayList<>();
        entries.stream()
                .filter(entry -> entry.isTable() && !created.contains(entry))
                .forEach(entry -> childrenFirst.add(0, entry.name()));
        if (!childrenFirst.isEmpty()) {
            workspace.dialect.empty(childrenFirst);
        }
    }

    /** Returns a sink into the tables. */
    public Filler filler() {
        return new Filler(workspace.dialect, targets, List.copyOf(entries), ledger());
    }

    public Ledger ledger() {
        return new Ledger(workspace.sql, content.name());
    }

    /** Commits the rows with the books, and gives new tables their names and keys. */
    public void commit(boolean viewsOfUses) throws SQLException {
        UseViews views = new UseViews(workspace, content, !addedColumns.isEmpty());
        workspace.books.write(
                content.name(),
                Stream.concat(obsolete.stream(), entries.stream()).toList());
        if (transactional) {
            workspace.dialect.checkKeys();
            workspace.definitions.addKeys(created, entries);
        } else {
            workspace.sql.commit();
            committed = true;
            workspace.definitions.publish(workspace.books, content.name());
        }
        views.update(viewsOfUses);
        workspace.sql.commit();
        committed = true;
    }

    @Override
    public void close() throws SQLException {
        if (!committed && !transactional) {
            workspace.sql.rollback();
            workspace.definitions.dropDrafts();
            for (Map.Entry<String, String> added : addedColumns) {
                workspace.definitions.dropColumn(added.getKey(), added.getValue());
            }
        }
    }
}
