package dev.espalier.build.internal.hierarchy.keyed;

import dev.espalier.build.internal.hierarchy.index.IndexEntry;
import dev.espalier.build.internal.hierarchy.index.PackedCells;
import dev.espalier.build.internal.hierarchy.index.RowFiler;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import dev.espalier.rows.RowSource;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Files the rows of one group after another by their generated keys. Rows without a key follow their siblings. */
final class KeyFiler implements RowFiler, AutoCloseable {
    private static final byte[] NOTHING = {};

    private final List<GroupPlaces> groups;
    private final RowSource source;
    private final Iterator<GroupPlaces> unread;
    private final PackedCells packed = new PackedCells();
    private final RecordPacker key = new RecordPacker();
    private final IndexEntry entry = new IndexEntry(key);
    private final Printer printer = new Printer();
    private @Nullable GroupCursor reader;

    KeyFiler(List<GroupPlaces> groups, RowSource source) {

        this.groups = groups;
        this.source = source;
        this.unread = groups.iterator();
    }

    @Override
    public boolean produce(Consumer<byte[]> sink) {
        while (reader == null || !reader.advance()) {
            reader = null;
            if (!unread.hasNext()) {
                return false;
            }
            GroupPlaces links = unread.next();
            reader = new GroupCursor(links, source, source.open(links.group));
        }
        file(reader, sink);
        return true;
    }

    private void file(GroupCursor row, Consumer<byte[]> sink) {
        ElementPlan place = row.place();
        int parent = place.template().index();
        CellTable cells = row.batch.cells();
        row.batch
                .presence()
                .forEachColumn(row.row, column -> packed.cell(column, cells.getChars(row.row, column, printer)));
        long number = row.batch.number(row.row);
        int template = row.links.template.index();
        entry.addRow(
                template, number, row.hasId() ? List.of(keyOf(row.id, template)) : List.of(), packed.takeCells(), sink);
        entry.file(parent < 0 ? NOTHING : keyOf(row.parentId(), parent), place, orderOf(row), NOTHING, sink);
    }

    private static long orderOf(GroupCursor row) {
        int column = row.links.template.shapeColumn();
        CellTable cells = row.batch.cells();
        long position = cells.isNull(row.row, column) ? 0 : Shape.positionIn(cells.getString(row.row, column));
        return position > 0 ? row.parentId() + position : row.id;
    }

    // The id comes first, so that the walk finds its rows in about the order in which they are stored.
    private byte[] keyOf(long id, int template) {
        return key.fixed(id).small(template).take();
    }

    @Override
    public String describe(int template, long number) {
        return source.describe(groups.get(template).group, number);
    }

    @Override
    public String orphan(int template, byte[] parentKey) {
        RecordUnpacker parts = new RecordUnpacker(parentKey);
        long id = parts.fixedLong();
        GroupPlaces parent = groups.get(parts.small());
        GroupPlaces child = groups.get(template);
        return "The row at " + child.group.path() + " has " + child.nameOf(child.parentId) + " " + id
                + ", but no row of \""
                + parent.group.name() + "\" has that " + parent.nameOf(parent.id)
                + ". Correct the key, or delete this row too.";
    }

    @Override
    public String duplicate(int template, byte[] duplicate, String otherRow) {
        GroupPlaces links = groups.get(template);
        return "The row at " + links.group.path() + " has " + links.nameOf(links.id) + " "
                + new RecordUnpacker(duplicate).fixedLong() + ", and so has another (" + otherRow
                + "). Give a new row a key of its own, or leave its key blank.";
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
    }
}
