package dev.espalier.build.internal.hierarchy.index;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.build.internal.hierarchy.walk.PendingRow;
import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import dev.espalier.internal.text.Chars;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A row unpacked from the index, with a cursor at each place where it has child rows. */
public final class IndexedRow extends PendingRow {
    /** The waiting rows of one place. */
    private static final class Run {
        final SortedRecords.Cursor cursor;
        final ElementPlan place;
        final byte[] prefix;
        final long lastOrder;

        /** The cursor's entry, read as far as the row that waits, which has this order and number. */
        RecordUnpacker rows;

        long order;
        long number;
        int template;
        byte[] summary = {};

        /** For a root row, how many parts of its document have been taken. */
        int part;

        Run(SortedRecords.Cursor cursor, ElementPlan place, byte[] prefix, long lastOrder) {
            this.cursor = cursor;
            this.place = place;
            this.prefix = prefix;
            this.lastOrder = lastOrder;
            this.rows = cursor.read(prefix.length);
        }

        /** Goes to the first row of the cursor's entry, and returns whether that belongs to the run. */
        boolean openEntry() {
            if (cursor.compareTo(prefix) != 0) {
                return false;
            }
            rows = cursor.read(prefix.length);
            order = rows.fixedLong();
            template = rows.small();
            number = rows.fixedLong();
            summary = rows.part();
            return order <= lastOrder;
        }

        boolean nextEntry() {
            cursor.advance();
            return openEntry();
        }

        /** Goes on after the row that waited has been read. */
        boolean nextRow() {
            if (rows.position() == cursor.end()) {
                return nextEntry();
            }
            long gap = rows.number();
            order += gap;
            number += gap;
            return true;
        }
    }

    private final RowIndex index;
    private final @Nullable IndexedRow above;
    private final List<Run> runs = new ArrayList<>();
    private final List<byte[]> keys = new ArrayList<>();
    private final RecordPacker packer = new RecordPacker();

    private final Chars cell = new Chars();
    private int[] starts = {};
    private int[] ends = {};
    private char[] text = new char[64];
    private int textLength;
    private long order;
    private long number;
    private long turn;
    private int part;
    private @Nullable IndexedRow below;

    private IndexedRow(RowIndex index, @Nullable IndexedRow above) {
        super(index.buildPlan);
        this.index = index;
        this.above = above;
    }

    static IndexedRow document(RowIndex index) {
        IndexedRow document = new IndexedRow(index, null);
        document.keys.add(IndexEntry.TOP);
        document.findRuns();
        return document;
    }

    private void load(Run run) {
        RecordUnpacker entry = run.rows;
        order = run.order;
        number = run.number;
        part = run.part;
        become(run.place, index.buildPlan.templates().get(run.template));
        keys.clear();
        for (int count = entry.small(); count > 0; count--) {
            keys.add(entry.part());
        }
        if (starts.length < template().columnCount()) {
            starts = new int[template().columnCount()];
            ends = new int[starts.length];
        }

        textLength = 0;
        for (int column; (column = entry.small() - 1) >= 0; ) {
            reserve(column, entry.small());
            entry.characters(text, starts[column], ends[column]);
        }
    }

    private void reserve(int column, int length) {
        if (length > text.length - textLength) {
            text = Arrays.copyOf(text, Math.max(textLength + length, text.length * 2));
        }
        starts[column] = textLength;
        textLength += length;
        ends[column] = textLength;

        filled(column);
    }

    /** Gives a null cell a value. */
    public void set(int column, String value) {
        reserve(column, value.length());
        value.getChars(0, value.length(), text, starts[column]);
    }

    private void findRuns() {
        runs.clear();
        if (keys.isEmpty()) {
            return;
        }
        List<ElementPlan> places = template().places();
        int last = places.isEmpty()
                ? IndexEntry.CLAIM
                : places.get(places.size() - 1).index();
        for (int i = 0; i < keys.size(); i++) {
            byte[] key = keys.get(i);
            byte[] family = packer.part(key).take();
            for (int place = IndexEntry.CLAIM; place < last; ) {
                SortedRecords.Cursor cursor =
                        index.records.seek(packer.rest(family).fixed(place + 1).take());
                if (cursor.compareTo(family) != 0) {
                    break;
                }
                place = cursor.read(family.length).fixedInt();
                byte[] prefix = packer.rest(family).fixed(place).take();
                DocumentParts.Range range = index.parts.rangeOf(this, template().element(place));
                if (range.first() > Long.MIN_VALUE) {
                    cursor = index.records.seek(
                            packer.rest(prefix).fixed(range.first()).take());
                }
                Run run = new Run(cursor, template().element(place), prefix, range.last());
                if (run.openEntry()) {
                    runs.add(run);
                }
            }
        }
    }

    /** Returns the parent row. */
    public IndexedRow above() {
        return requireNonNull(above);
    }

    /** Returns the row's number in its source. */
    public long number() {
        return number;
    }

    /** Returns, for a root row, which part of its document this is, from 0. */
    public int part() {
        return part;
    }

    /** Returns a number that is new each time that a row is written, or 0 for one that is only looked at. */
    public long turn() {
        return turn;
    }

    /** Shows each child row at a place, written or not. The row that is shown is valid during the call. */
    public void forEachChild(ElementPlan place, Consumer<IndexedRow> action) {
        IndexedRow child = new IndexedRow(index, this);
        forEachRun(place, run -> {
            do {
                child.load(run);
                action.accept(child);
            } while (run.nextRow());
        });
    }

    /** Shows the summaries that the child rows at a place were filed with. */
    public void forEachSummary(ElementPlan place, Consumer<byte[]> action) {
        forEachRun(place, run -> {
            do {
                action.accept(run.summary);
            } while (run.nextEntry());
        });
    }

    private void forEachRun(ElementPlan place, Consumer<Run> action) {
        DocumentParts.Range range = index.parts.rangeOf(this, place);
        for (byte[] key : keys) {
            byte[] prefix = packer.part(key).fixed(place.index()).take();
            Run run = new Run(
                    index.records.seek(packer.rest(prefix).fixed(range.first()).take()), place, prefix, range.last());
            if (run.openEntry()) {
                action.accept(run);
            }
        }
    }

    @Override
    protected int firstPlace(int from) {
        int first = NOWHERE;
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            if (run.place.index() >= from) {
                first = Math.min(first, run.place.index());
            }
        }
        return first;
    }

    @Override
    protected @Nullable ElementPlan nextPlace(ElementPlan parent, int from, int to, long highestKey) {
        Run first = firstRun(parent, from, to);
        return first == null || first.order > highestKey ? null : first.place;
    }

    private @Nullable Run firstRun(ElementPlan parent, int from, int to) {
        Run first = null;
        for (int i = 0; i < runs.size(); i++) {
            Run run = runs.get(i);
            if (run.place.isChildWithin(parent, from, to) && (first == null || run.order < first.order)) {
                first = run;
            }
        }
        return first;
    }

    @Override
    protected PendingRow take(ElementPlan place) {
        Run first = requireNonNull(firstRun(place.parent(), place.index(), place.index() + 1));
        if (below == null) {
            below = new IndexedRow(index, this);
        }
        below.load(first);
        below.turn = ++index.turns;
        below.findRuns();
        index.taken(first.cursor.ordinal());
        index.filing.complete(below);
        boolean again = above == null && first.part + 1 < index.parts.countOf(below);
        first.part = again ? first.part + 1 : 0;
        if (!(again ? first.openEntry() : first.nextRow())) {
            runs.remove(first);
        }
        return below;
    }

    @Override
    public long id() {
        return keys.isEmpty() ? order : new RecordUnpacker(keys.get(0)).fixedLong();
    }

    @Override
    public String describe() {
        return index.filing.describe(template().index(), number);
    }

    @Override
    public Chars text(int column) {
        return cell.set(text, starts[column], ends[column]);
    }
}
