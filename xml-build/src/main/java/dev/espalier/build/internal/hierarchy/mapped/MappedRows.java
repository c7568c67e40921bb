package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.hierarchy.index.IndexedRow;
import dev.espalier.build.internal.hierarchy.index.RecordSorter;
import dev.espalier.build.internal.hierarchy.index.RowFiler;
import dev.espalier.build.internal.hierarchy.index.RowIndex;
import dev.espalier.build.internal.hierarchy.index.SortSpace;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.LinkedRows;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.text.Messages;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A mapping, fitted to a schema and to the user's tables. Its rows always go through the index. */
public final class MappedRows {
    private static final List<Object> ONE_ROW = List.of(Map.of());

    private final List<MappedTable> bindings;
    private final BuildPlan blueprint;
    private final Map<String, Iterable<?>> tables;

    /**
     * Checks the mapping.
     *
     * @param bandsAlternate whether siblings of different names can be written in turn, as XML can and JSON cannot
     */
    public MappedRows(
            Plan plan, List<SectionSpec> sections, Map<String, ? extends Iterable<?>> tables, boolean bandsAlternate) {
        this.tables = Map.copyOf(tables);
        this.bindings = MappingResolver.of(plan.graph(), sections);
        this.blueprint = new BuildPlan(
                plan,
                bindings.stream()
                        .map(binding -> MappedOutline.partOf(binding, plan.graph(), bandsAlternate))
                        .toList());
        Set<String> unused = new TreeSet<>(tables.keySet());
        for (SectionSpec section : sections) {
            String table = section.table();
            if (table != null && !tables.containsKey(table)) {
                throw new SchemaException(
                        section.line(),
                        "No rows were given for the table " + Messages.quote(table) + "."
                                + Messages.suggest(table, tables.keySet()),
                        null);
            } else if (table != null) {
                unused.remove(table);
            }
        }
        if (!unused.isEmpty()) {
            throw new SchemaException("The mapping has no section for " + Messages.list(unused)
                    + ", so those rows would be left out. Add one, or do not pass the table.");
        }
    }

    public BuildPlan blueprint() {
        return blueprint;
    }

    public LinkedRows open(ReadLimits limits, SortSpace spill) {
        try (TableFiling filing = new TableFiling(limits, spill)) {
            return RowIndex.of(blueprint, filing, spill);
        }
    }

    private final class TableFiling implements RowFiler, AutoCloseable {
        private final ReadLimits limits;
        private final SortSpace spill;
        private final Totals totals;
        private final Iterator<MappedTable> unread = bindings.iterator();
        private RecordSorter.Producer filer = sink -> false;
        private @Nullable TableReader reader;

        TableFiling(ReadLimits limits, SortSpace spill) {
            this.limits = limits;
            this.spill = spill;
            this.totals = new Totals(blueprint, bindings, limits);
        }

        @Override
        public boolean produce(Consumer<byte[]> sink) {
            while (!filer.produce(sink)) {
                close();
                if (!unread.hasNext()) {
                    filer = none -> false;
                    return false;
                }
                MappedTable binding = unread.next();
                String table = binding.section.table();
                reader =
                        new TableReader(table == null ? ONE_ROW : requireNonNull(tables.get(table)), binding::describe);
                filer = new MappedTableFiler(binding, binding.placeIn(blueprint), reader, limits, spill);
            }
            return true;
        }

        @Override
        public String describe(int template, long number) {
            return bindings.get(template).describe(number);
        }

        @Override
        public String orphan(int template, byte[] parentKey) {
            MappedTable child = bindings.get(template);
            String parents = Messages.quote(
                    String.valueOf(requireNonNull(child.parent).section.table()));
            String lack = child.section.keys().isEmpty()
                    ? parents + " has no row"
                    : "no row of " + parents + " has " + LinkKeys.show(parentKey, child.section.parentKeys());
            return "The row for " + child.target.path() + " has no parent: " + lack
                    + ". Add the parent, or leave the row out.";
        }

        @Override
        public String duplicate(int template, byte[] key, String otherRow) {
            MappedTable child = bindings.get(LinkKeys.childOf(key));
            String problem = child.section.keys().isEmpty()
                    ? "There are several rows for "
                            + bindings.get(template).target.path() + ", and no key"
                    : "The row has " + LinkKeys.show(key, child.section.parentKeys()) + ", and so has another ("
                            + otherRow + "). Nothing";
            return problem + " tells which of them the rows for " + child.target.path()
                    + " go under. Link them \"on\" a key that is unique, or merge the parents with \"by\".";
        }

        @Override
        public void complete(IndexedRow row) {
            totals.complete(row);
        }

        @Override
        public void close() {
            TableReader open = reader;
            reader = null;
            if (open != null) {
                open.close();
            }
        }
    }
}
