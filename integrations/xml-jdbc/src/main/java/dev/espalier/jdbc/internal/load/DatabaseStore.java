package dev.espalier.jdbc.internal.load;

import static java.util.Objects.requireNonNull;

import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Source;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.ledger.DecimalDigits;
import dev.espalier.ledger.Evolution;
import dev.espalier.ledger.Fingerprint;
import dev.espalier.ledger.LoadOptions;
import dev.espalier.ledger.LoadPlan;
import dev.espalier.ledger.LoadedSource;
import dev.espalier.ledger.TableStore;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Reject;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.sql.SqlTable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of one load in a database. Making one only reads; a {@link LockedDatabase} runs its changes. */
public final class DatabaseStore implements TableStore, AutoCloseable {
    /**
     * What a load is asked to do.
     *
     * @param replaces whether the rows that are there are deleted
     */
    public record Request(
            Flattener flattener, List<Source> sources, LoadOptions options, boolean replaces, boolean viewsOfUses) {}

    private static final String REPLACE =
            "replace the tables, which deletes all that was loaded into them" + Setting.MODE.hint("replace");

    private final Dialect dialect;
    private final Sql sql;
    private final LoadCatalog catalog;
    private final Request request;
    private final Caution caution;
    private final @Nullable String earlierName;
    private final @Nullable HierarchicalSchema earlier;
    private final List<String> namesOfOthers;
    private final LoadPlan plan;
    private final String name;
    private final List<String> changes = new ArrayList<>();
    private final MigrationScript script;
    private boolean rewrites;
    private @Nullable TableFiller filler;

    /**
     * Plans a load.
     *
     * @param taken the names of the database's tables, ignoring case. It gets those that this load will create.
     * @param arriving the schemas of all the loads that commit together
     * @param before those of them that have been planned
     */
    public DatabaseStore(
            Dialect dialect,
            Request request,
            Caution caution,
            Set<String> taken,
            List<HierarchicalSchema> arriving,
            List<DatabaseStore> before)
            throws SQLException {
        this.dialect = dialect;
        this.sql = dialect.sql();
        this.catalog = new LoadCatalog(dialect);
        this.request = request;
        this.caution = caution;
        boolean anyLoads = catalog.exists();
        List<String> claimed = before.stream()
                .flatMap(other -> Stream.ofNullable(other.earlierName))
                .toList();
        this.earlierName = anyLoads
                ? catalog.continuedBy(request.flattener(), arriving, claimed).orElse(null)
                : null;
        List<OwnedTable> all = new ArrayList<>(anyLoads ? catalog.tables() : List.of());
        before.forEach(other -> all.addAll(other.script.tables));
        this.namesOfOthers = all.stream()
                .filter(table -> !table.load().equals(earlierName))
                .map(OwnedTable::name)
                .toList();
        this.earlier =
                earlierName == null ? null : catalog.schemaOf(earlierName).orElse(null);
        this.plan = LoadPlan.of(this, request.flattener(), request.sources(), request.options());
        this.name = plan.groups().get(0).name();
        this.changes.addAll(plan.changes());
        this.script = script(all, taken);
    }

    private MigrationScript script(List<OwnedTable> all, Set<String> taken) throws SQLException {
        List<OwnedTable> loaded = intact(all);
        DecimalDigits digits = caution.measuresDecimals()
                ? plan.measureDecimals(storedRows(), dialect.mostDigits())
                : new DecimalDigits(dialect.mostDigits());
        List<TableDesign> designs = design(all, loaded, digits);
        List<OwnedTable> gone = without(designs, loaded);
        boolean sameStructure = gone.isEmpty()
                && designs.stream()
                        .allMatch(design ->
                                design.keepsStructure() || !design.wanted().holdsGroup());
        if (request.replaces() && !sameStructure) {
            designs = design(all, List.of(), digits);
            gone = loaded.stream().filter(OwnedTable::isTable).toList();
            gone.forEach(table -> taken.remove(table.name()));
        } else if (earlierName != null
                && !sameStructure
                && (earlier == null || plan.schema().isEmpty())) {
            throw otherView(designs, gone);
        }
        rewrites = !request.replaces()
                && (plan.rewritesRows()
                        || !gone.isEmpty()
                        || designs.stream()
                                .anyMatch(design -> !(design.replaced().isEmpty()
                                        && design.dropped().isEmpty())));
        noteChanges(designs);
        Obstacles obstacles = new Obstacles(dialect, name, loaded);
        for (TableDesign design : designs) {
            if (design.old() == null) {
                obstacles.toCreating(design.wanted().name(), taken);
            } else {
                obstacles.toAltering(design);
            }
        }
        for (OwnedTable table : gone) {
            obstacles.toDropping(table, without(designs, List.of(table)).isEmpty());
        }
        return new MigrationScript(dialect, designs, loaded, gone, rewrites);
    }

    private List<OwnedTable> intact(List<OwnedTable> all) throws SQLException {
        Set<String> existing = sql.tables();
        List<OwnedTable> intact = new ArrayList<>();
        for (OwnedTable table :
                all.stream().filter(one -> one.load().equals(earlierName)).toList()) {
            if (!table.isTable() || new TableDefinitions(dialect).isIntact(table, existing)) {
                intact.add(table);
            } else if (!request.replaces() && table.holdsGroup()) {
                throw new SchemaException("The table \"" + table.name() + "\" of an earlier load is gone or has lost"
                        + " columns. Restore it, or " + REPLACE + ".");
            }
        }
        return intact;
    }

    private List<TableDesign> design(List<OwnedTable> all, List<OwnedTable> loaded, DecimalDigits digits)
            throws SQLException {
        Evolution evolution = request.replaces() ? Evolution.ALL : plan.evolution();
        TableDesign.Designer designer = new TableDesign.Designer(
                name, dialect, new ColumnTypes(dialect, earlier, evolution, digits), evolution, caution);
        List<TableDesign> designs = new ArrayList<>();
        for (SqlTable table : SqlTable.of(plan.groups())) {
            designs.addAll(designer.design(table, nameOf(table.group(), all), loaded));
        }
        return designs;
    }

    /** The first load in a database that rejects anything gets the table {@code _rejects}. */
    private String nameOf(Group group, List<OwnedTable> all) {
        if (!group.equals(Reject.GROUP)) {
            return group.name();
        }
        List<OwnedTable> rejects = all.stream()
                .filter(table -> table.kind() == OwnedTable.Kind.REJECTS)
                .toList();
        return rejects.stream()
                .filter(table -> table.load().equals(earlierName))
                .map(OwnedTable::name)
                .findFirst()
                .orElse(rejects.isEmpty() ? group.name() : group.name() + "_" + Integer.toHexString(name.hashCode()));
    }

    private static List<OwnedTable> without(List<TableDesign> designs, List<OwnedTable> loaded) {
        List<String> names =
                designs.stream().map(design -> design.wanted().name()).toList();
        return loaded.stream()
                .filter(table -> table.holdsGroup() && !names.contains(table.name()))
                .toList();
    }

    /** The sources that are loaded would not be read again for a view that has changed. */
    private SchemaException otherView(List<TableDesign> designs, List<OwnedTable> gone) {
        List<String> differences = new ArrayList<>();
        gone.forEach(table -> differences.add("Table " + table.name() + " is removed"));
        for (TableDesign design : designs) {
            String column = "Column " + design.wanted().name() + ".";
            design.added().forEach(added -> differences.add(column + added + " is added"));
            design.dropped().forEach(dropped -> differences.add(column + dropped + " is removed"));
            design.replaced().keySet().forEach(other -> differences.add(column + other + " has another type"));
        }
        return new SchemaException("The tables of \"" + name + "\" were loaded with other columns, and those of a view"
                + " cannot be migrated:\n  " + String.join("\n  ", differences) + "\nLoad into other tables, or "
                + REPLACE + ".");
    }

    /** Adds the changes that the database calls for though the schema has none. */
    private void noteChanges(List<TableDesign> designs) {
        for (TableDesign design : designs) {
            OwnedTable table = design.wanted();
            if (design.old() == null && table.kind() == OwnedTable.Kind.OVERFLOW) {
                changes.add("Group " + table.parent() + " is too wide for one table, and goes on in " + table.name());
            }
            for (String column : table.columns().keySet()) {
                String start = "Column " + design.table().group().name() + "." + column + " ";
                String before =
                        design.old() == null ? null : design.old().columns().get(column);
                if (before != null
                        && !before.equals(design.typeOf(column))
                        && changes.stream().noneMatch(change -> change.startsWith(start))) {
                    changes.add(start + "changes from " + before + " to " + design.typeOf(column));
                }
            }
        }
        if (rewrites && plan.evolution() == Evolution.NONE) {
            throw new SchemaException("The tables have types that this release no longer uses:\n  "
                    + String.join("\n  ", changes) + "\nLet them change" + Setting.EVOLVE.hint("safe") + ".");
        }
    }

    private StoredRows storedRows() {
        return new StoredRows(dialect);
    }

    public LoadPlan plan() {
        return plan;
    }

    /** Returns whether there is an earlier load that this one continues or replaces. */
    public boolean hasPredecessor() {
        return earlierName != null;
    }

    /** Returns how the tables change, in a sentence each. */
    public List<String> changes() {
        return changes;
    }

    /** Returns the statements that change the tables. */
    public List<String> statements() throws SQLException {
        List<String> statements = new ArrayList<>(emptying());
        statements.addAll(script.all());
        return statements;
    }

    private List<String> emptying() {
        List<String> statements = new ArrayList<>();
        // TRUNCATE would be faster, but shows an empty table even to a transaction that began before it.
        script.tables.stream()
                .filter(table -> request.replaces() && table.isTable() && !script.creates(table))
                .forEach(table -> statements.add(0, "DELETE FROM " + sql.quote(table.name())));
        return statements;
    }

    void define() throws SQLException {
        if (script.alters) {
            catalog.takeTurn(true);
        }
        if (!dialect.rollsBackDefinitions() && !script.undoing.isEmpty()) {
            catalog.addPending(script.undoing);
            sql.commit();
        }
        sql.execute(script.defining);
    }

    @Override
    public Optional<HierarchicalSchema> schema() {
        return request.replaces() ? Optional.empty() : Optional.ofNullable(earlier);
    }

    @Override
    public List<String> namesOfOthers() {
        return namesOfOthers;
    }

    @Override
    public List<LoadedSource> find(List<Fingerprint> sources) {
        String load = earlierName;
        return load == null || request.replaces()
                ? List.of()
                : Failures.attempt("read the ledger", () -> new LedgerTable(sql, load).find(sources));
    }

    @Override
    public void prepare(LoadPlan planned) {
        Failures.run(action(), () -> {
            if (rewrites) {
                try (TableFiller stages = fillerOf(script.stages, List.of())) {
                    plan.migrate(storedRows(), stages);
                    stages.finish();
                }
                sql.execute(script.merging);
            }
            catalog.save(earlierName, name, plan.schema().orElse(null), script.changesTables() || request.replaces());
            if (request.replaces()) {
                ledger().clear();
                sql.execute(emptying());
            }
            ledger().forgetFailures(Set.copyOf(plan.newSources()), script.tables);
        });
    }

    private String action() {
        return "load \"" + name + "\"";
    }

    private LedgerTable ledger() {
        return new LedgerTable(sql, name);
    }

    @Override
    public int reserve(int count) {
        return Failures.attempt(action(), () -> ledger().reserve(count));
    }

    @Override
    public RowSink sink() {
        filler = newFiller();
        return filler;
    }

    /** Returns a sink into the tables, which the caller closes. It outlasts this store if that changes nothing. */
    public TableFiller newFiller() {
        return fillerOf(script.targets, script.tables);
    }

    private TableFiller fillerOf(List<Target> targets, List<OwnedTable> tables) {
        return new TableFiller(
                dialect, name, targets, tables, caution, request.flattener().temporaryFolder());
    }

    public boolean changesTables() {
        return script.changesTables();
    }

    @Override
    public void record(List<LoadedSource> added, List<LoadedSource> replaced) {
        Failures.run(action(), () -> {
            requireNonNull(filler).finish();
            ledger().remove(replaced, script.tables);
            ledger().add(added);
        });
    }

    /** Writes the tables into the catalog, and does or writes down what is left. */
    void finish() throws SQLException {
        List<OwnedTable> tables = new ArrayList<>();
        if (dialect.rollsBackDefinitions()) {
            dialect.checkKeys();
            sql.execute(script.closing());
        } else {
            script.obsolete.forEach(table -> tables.add(table.replaced()));
            catalog.addPending(script.finishing);
        }
        tables.addAll(script.tables);
        catalog.write(name, tables);
    }

    void updateViews() throws SQLException {
        new UseViews(dialect, name, plan.groups()).update(request.viewsOfUses() || script.dropsViews);
    }

    @Override
    public void close() throws SQLException {
        if (filler != null) {
            filler.close();
        }
    }
}
