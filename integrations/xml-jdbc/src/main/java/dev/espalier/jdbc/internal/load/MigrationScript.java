package dev.espalier.jdbc.internal.load;

import static java.util.Objects.requireNonNull;

import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Target;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The statements that take the tables of a load from what they are to their designs. Tables change in place, so that
 * users' columns, keys and views stay. Up to the commit they only gain: what they lose goes at the very end.
 */
final class MigrationScript {
    /** Run first: new tables and columns, and wider types. */
    final List<String> defining = new ArrayList<>();

    /** What undoes that, where a rollback does not. */
    final List<PendingChange> undoing = new ArrayList<>();

    /** Where migrated rows go, if the old ones are rewritten. */
    final List<Target> stages = new ArrayList<>();

    /** Puts the migrated rows in the place of the old ones. */
    final List<String> merging = new ArrayList<>();

    /** Where new rows go. */
    final List<Target> targets = new ArrayList<>();

    /** What is left once all rows are in. */
    final List<PendingChange> finishing = new ArrayList<>();

    /** The tables and views that the load has afterwards, parents first. */
    final List<OwnedTable> tables = new ArrayList<>();

    /** Those that it no longer has. */
    final List<OwnedTable> obsolete = new ArrayList<>();

    /** Whether a table that was there is altered or dropped. */
    final boolean alters;

    /** Whether views of ours are dropped, to be made anew. */
    final boolean dropsViews;

    private final Dialect dialect;
    private final Sql sql;
    private final TableDefinitions definitions;
    private final boolean transactional;
    private final List<OwnedTable> created = new ArrayList<>();
    private final List<String> cleaning = new ArrayList<>();

    /**
     * @param loaded the tables and views that the load has now
     * @param gone those of them that have no design
     */
    MigrationScript(
            Dialect dialect,
            List<TableDesign> designs,
            List<OwnedTable> loaded,
            List<OwnedTable> gone,
            boolean rewrites)
            throws SQLException {
        this.dialect = dialect;
        this.sql = dialect.sql();
        this.definitions = new TableDefinitions(dialect);
        this.transactional = dialect.rollsBackDefinitions();
        this.alters = rewrites
                || !gone.isEmpty()
                || designs.stream()
                        .anyMatch(design -> design.old() != null
                                && !(design.keepsStructure() && design.widened().isEmpty()));
        List<OwnedTable> views =
                loaded.stream().filter(table -> !table.isTable() && alters).toList();
        this.dropsViews = !views.isEmpty();
        obsolete.addAll(gone);
        obsolete.addAll(views);
        if (transactional) {
            // Only a migration still reads the tables that go. Otherwise new ones may need their names.
            defining.addAll(definitions.drop(rewrites ? views : obsolete));
            cleaning.addAll(definitions.drop(rewrites ? gone : List.of()));
        }
        List<OwnedTable> wanted = designs.stream().map(TableDesign::wanted).toList();
        List<String> deleting = new ArrayList<>();
        for (TableDesign design : designs) {
            if (design.old() == null) {
                create(design);
                continue;
            }
            alter(design);
            moveForeignKey(design, loaded, wanted);
            if (rewrites && design.wanted().holdsGroup()) {
                deleting.add(0, stage(design));
            }
        }
        merging.addAll(deleting);
        loaded.stream()
                .filter(table -> !obsolete.contains(table))
                .filter(table -> wanted.stream().noneMatch(other -> other.name().equals(table.name())))
                .forEach(tables::add);
    }

    private void create(TableDesign design) {
        OwnedTable table = transactional ? design.wanted() : design.wanted().withDraft(TableDefinitions.newDraftName());
        defining.add(definitions.create(table));
        defining.addAll(definitions.comments(design.table(), table.currentName(), table.columns()::containsKey));
        created.add(table);
        tables.add(table);
        Target target = design.target(table.currentName(), false);
        targets.add(target);
        stages.add(target);
    }

    private void alter(TableDesign design) throws SQLException {
        String table = design.wanted().name();
        if (!(design.widened().isEmpty()
                && design.replaced().isEmpty()
                && design.dropped().isEmpty())) {
            dialect.indexesInTheWay(table).forEach((name, creation) -> {
                defining.add("DROP INDEX " + sql.quote(name));
                cleaning.add(creation);
            });
        }
        for (String column : design.added()) {
            defining.add(definitions.addColumn(table, column, design.typeOf(column)));
            undoing.add(PendingChange.dropColumn(table, column));
        }
        if (!design.added().isEmpty()) {
            defining.addAll(definitions.comments(design.table(), table, design.added()::contains));
        }
        for (String column : design.widened()) {
            dialect.widen(table, column, design.typeOf(column)).ifPresent(defining::add);
            String before =
                    requireNonNull(requireNonNull(design.old()).columns().get(column));
            undoing.add(new PendingChange(PendingChange.Action.SET_TYPE, table, column, before, ""));
        }
        for (Map.Entry<String, String> column : design.replaced().entrySet()) {
            String type = design.typeOf(column.getKey());
            defining.add(definitions.addColumn(table, column.getValue(), type));
            undoing.add(PendingChange.dropColumn(table, column.getValue()));
            finishing.add(new PendingChange(
                    PendingChange.Action.REPLACE_COLUMN, table, column.getKey(), type, column.getValue()));
        }
        design.dropped().forEach(column -> finishing.add(PendingChange.dropColumn(table, column)));
        tables.add(design.wanted());
        targets.add(design.target(table, !design.wanted().referenced().isEmpty() && !design.changesParent()));
    }

    private void moveForeignKey(TableDesign design, List<OwnedTable> loaded, List<OwnedTable> wanted)
            throws SQLException {
        if (!design.changesParent()) {
            return;
        }
        Optional<PendingChange> old = definitions.foreignKeyOf(requireNonNull(design.old()), loaded);
        if (old.isPresent()) {
            definitions.nameOf(old.get()).ifPresent(name -> {
                defining.add(dialect.alter(old.get().table()) + " DROP CONSTRAINT " + sql.quote(name));
                undoing.add(old.get());
            });
        }
        definitions.foreignKeyOf(design.wanted(), wanted).ifPresent(finishing::add);
    }

    /** Has migrated rows gather in a table of their own, and returns the statement that deletes any others. */
    private String stage(TableDesign design) {
        OwnedTable table = design.wanted();
        String stage = TableDefinitions.newDraftName();
        Target target = design.target(stage, false);
        defining.add(definitions.create(stage, design.typesWithDrafts(), table.key()));
        stages.add(target);
        merging.addAll(dialect.merge(
                stage, table.name(), table.key(), List.copyOf(target.columns().values())));
        if (transactional) {
            cleaning.add("DROP TABLE " + sql.quote(stage));
        }
        String key = "." + sql.quote(table.key());
        return "DELETE FROM " + sql.quote(table.name()) + " WHERE NOT EXISTS (SELECT 1 FROM " + sql.quote(stage)
                + " s WHERE s" + key + " = " + sql.quote(table.name()) + key + ")";
    }

    boolean creates(OwnedTable table) {
        return created.contains(table);
    }

    boolean changesTables() {
        return alters || !created.isEmpty();
    }

    /** Returns the statements that follow the rows. Where definitions commit, their like is run after the commit. */
    List<String> closing() {
        List<String> statements = new ArrayList<>(definitions.keysOf(created, tables));
        finishing.forEach(change -> statements.addAll(definitions.statementsOf(change)));
        statements.addAll(cleaning);
        return statements;
    }

    /** Returns all statements, for someone to read. */
    List<String> all() throws SQLException {
        List<String> publishing = new ArrayList<>();
        if (!transactional) {
            publishing.addAll(definitions.drop(obsolete));
            created.forEach(table -> publishing.add(definitions.publish(table)));
        }
        return Stream.of(defining, merging, publishing, closing())
                .flatMap(List::stream)
                .toList();
    }
}
