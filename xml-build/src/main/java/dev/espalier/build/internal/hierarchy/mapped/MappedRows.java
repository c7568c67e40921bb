package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.hierarchy.index.DocumentParts;
import dev.espalier.build.internal.hierarchy.index.IndexedRow;
import dev.espalier.build.internal.hierarchy.index.RecordSorter;
import dev.espalier.build.internal.hierarchy.index.RowFiler;
import dev.espalier.build.internal.hierarchy.index.RowIndex;
import dev.espalier.build.internal.hierarchy.index.SortSpace;
import dev.espalier.build.internal.hierarchy.mapped.MappedTable.Cell;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A mapping, fitted to a schema and to the user's tables. Its rows always go through the index. */
public final class MappedRows {
    private static final List<Object> ONE_ROW = List.of(Map.of());

    private final MappingResolver mapping;
    private final List<ImpliedValues> implied = new ArrayList<>();
    private final BuildPlan buildPlan;

    /** Where the rows of each link go. */
    private final List<ElementPlan> places;

    private final Map<String, Iterable<?>> tables;

    /**
     * Checks the mapping.
     *
     * @param bandsAlternate whether siblings of different names can be written in turn, as XML can and JSON cannot
     */
    public MappedRows(
            Plan plan, List<SectionSpec> sections, Map<String, ? extends Iterable<?>> tables, boolean bandsAlternate) {
        this.tables = Map.copyOf(tables);
        this.mapping = new MappingResolver(plan.graph(), sections);
        this.buildPlan = new BuildPlan(
                plan,
                mapping.tables.stream()
                        .map(table -> partOf(table, plan, bandsAlternate))
                        .toList());
        this.places =
                mapping.links.stream().map(link -> link.placeIn(buildPlan)).toList();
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

    private BuildPlan.Part partOf(MappedTable table, Plan plan, boolean bandsAlternate) {
        MappedOutline outline = MappedOutline.of(table, plan.graph());
        implied.add(new ImpliedValues(table, outline, plan));
        List<String> names =
                new ArrayList<>(Collections.nCopies(implied.get(table.index).columnCount(), ""));
        table.cells.forEach(cell -> names.set(cell.column(), cell.source()));
        Set<Integer> cdata = table.cells.stream()
                .filter(cell -> cell.formula().has(Formula.CData.class))
                .map(Cell::column)
                .collect(Collectors.toSet());
        return new BuildPlan.Part(
                outline.layOut(bandsAlternate), names, MappedTable.SHAPE, MappedTable.FILE_NAME, cdata);
    }

    public BuildPlan buildPlan() {
        return buildPlan;
    }

    /**
     * Reads the tables.
     *
     * @param maxFaults how many values that do not fit are kept for a validator, or 0 to fail at the first
     */
    public RowIndex open(ReadLimits limits, SortSpace spill, int maxFaults) {
        try (TableFiling filing =
                new TableFiling(limits, spill, new Misfits(buildPlan.plan().graph(), maxFaults))) {
            return RowIndex.of(buildPlan, filing, spill);
        }
    }

    private ElementPlan placeOf(MappedLink link) {
        return places.get(link.number());
    }

    private final class TableFiling implements RowFiler, AutoCloseable {
        private final ReadLimits limits;
        private final SortSpace spill;
        private final Misfits misfits;
        private final List<LateValues> late;

        private final Iterator<MappedTable> unread = mapping.tables.iterator();
        private RecordSorter.Producer filer = sink -> false;
        private @Nullable TableReader reader;
        private long files;

        TableFiling(ReadLimits limits, SortSpace spill, Misfits misfits) {
            this.limits = limits;
            this.spill = spill;
            this.misfits = misfits;
            this.late = mapping.tables.stream()
                    .map(table -> new LateValues(table, MappedRows.this::placeOf, limits, misfits))
                    .toList();
        }

        @Override
        public boolean produce(Consumer<byte[]> sink) {
            while (!filer.produce(sink)) {
                close();
                if (!unread.hasNext()) {
                    filer = none -> false;
                    return false;
                }
                MappedTable table = unread.next();
                String name = table.section.table();
                reader = new TableReader(name == null ? ONE_ROW : requireNonNull(tables.get(name)), table);
                // Rows that are grouped come in the order of their groups, and each root row is a document.
                boolean sharesEntries =
                        table.up != null && table.section.by().isEmpty() && !mapping.limited.contains(table.up);
                OpenEntries entries = new OpenEntries(
                        table,
                        key -> key.length == 0 ? buildPlan.rootPlace() : places.get(LinkKeys.linkOf(key)),
                        sharesEntries,
                        spill.budget() / 4);
                filer = new MappedTableFiler(
                        table, reader, new CellPacker(table, reader, limits, misfits), entries, misfits, spill);
            }
            return true;
        }

        @Override
        public String describe(int template, long number) {
            return mapping.tables.get(template).describe(number);
        }

        @Override
        public String orphan(int template, byte[] parentKey) {
            MappedLink link = mapping.links.get(LinkKeys.linkOf(parentKey));
            String parents = Messages.quote(String.valueOf(link.parent().section.table()));
            String lack = link.on().own().isEmpty()
                    ? parents + " has no row"
                    : "no row of " + parents + " has "
                            + LinkKeys.show(parentKey, link.on().parents());
            return "The row for " + link.target().path() + " has no parent: " + lack + ". Add the parent, or leave "
                    + (link.isRecursive() ? "the key empty for a row at the top." : "the row out.");
        }

        @Override
        public String duplicate(int template, byte[] key, String otherRow) {
            MappedLink link = mapping.links.get(LinkKeys.linkOf(key));
            String problem = link.on().own().isEmpty()
                    ? "There are several rows for " + link.parent().target.path() + ", and no key"
                    : "The row has " + LinkKeys.show(key, link.on().parents()) + ", and so has another (" + otherRow
                            + "). Nothing";
            return problem + " tells which of them the rows for "
                    + link.target().path()
                    + " go under. Link them \"on\" a key that is unique, or merge the parents with \"by\".";
        }

        @Override
        public DocumentParts parts() {
            return new DocumentParts(
                    mapping.limited.stream().map(MappedRows.this::placeOf).toList(), mapping.fileLimit);
        }

        @Override
        public void complete(IndexedRow row) {
            int table = row.template().index();
            boolean isRoot = row.place().equals(buildPlan.rootPlace());
            files += isRoot ? 1 : 0;
            misfits.addTo(row);
            late.get(table).addTo(row, files);
            implied.get(table).addTo(row);
            if (isRoot && mapping.isAboutFiles) {
                nameFile(row);
            }
        }

        /** Makes the name that of a source, which has no folder. */
        private void nameFile(IndexedRow root) {
            String name = root.has(MappedTable.FILE_NAME)
                    ? root.text(MappedTable.FILE_NAME).toString()
                    : "document";
            boolean numbered = !mapping.limited.isEmpty()
                    && mapping.tables.get(0).cells.stream()
                            .filter(cell -> cell.column() == MappedTable.FILE_NAME)
                            .flatMap(cell -> cell.formula().all(Formula.Column.class))
                            .noneMatch(column -> column.name().equals(MappedTable.FILE_NUMBER));
            String stem = name.replaceFirst("(?i)\\.(xml|json)$", "").replaceAll("[/\\\\]", "_");
            root.set(MappedTable.FILE_NAME, stem + (numbered ? "-" + (root.part() + 1) : "") + ".xml");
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
