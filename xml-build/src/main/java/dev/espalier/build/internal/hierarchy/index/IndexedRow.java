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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A row unpacked from the index, with a cursor at each place where it has child rows. */
public final class IndexedRow extends PendingRow {
    /** The waiting rows of one place. */
    private static final class Run {
        final SortedRecords.Cursor cursor;
        final ElementPlan place;
        final byte[] prefix;
        long order;

        Run(SortedRecords.Cursor cursor, ElementPlan place, byte[] prefix) {
            this.cursor = cursor;
            this.place = place;
            this.prefix = prefix;
            this.order = cursor.read(prefix.length).fixedLong();
        }

        boolean advance() {
            cursor.advance();
            boolean more = cursor.compareTo(prefix) == 0;
            order = more ? cursor.read(prefix.length).fixedLong() : 0;
            return more;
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
    private @Nullable IndexedRow below;

    private IndexedRow(RowIndex index, @Nullable IndexedRow above) {
        super(index.blueprint);
        this.index = index;
        this.above = above;
    }

    static IndexedRow document(RowIndex index) {
        IndexedRow document = new IndexedRow(index, null);
        document.keys.add(IndexEntries.TOP);
        document.findRuns();
        return document;
    }

    private void load(Run run) {
        RecordUnpacker entry = run.cursor.read(run.prefix.length);
        order = entry.fixedLong();
        become(run.place, index.blueprint.templates().get(entry.small()));
        number = entry.fixedLong();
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
        findRuns();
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
        List<ElementPlan> places = template().places();
        int last = places.isEmpty()
                ? IndexEntries.CLAIM
                : places.get(places.size() - 1).index();
        for (byte[] key : keys) {
            byte[] family = packer.part(key).take();
            for (int place = IndexEntries.CLAIM; place < last; ) {
                SortedRecords.Cursor cursor =
                        index.records.seek(packer.rest(family).fixed(place + 1).take());
                if (cursor.compareTo(family) != 0) {
                    break;
                }
                place = cursor.read(family.length).fixedInt();
                runs.add(new Run(
                        cursor,
                        template().element(place),
                        packer.rest(family).fixed(place).take()));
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

    /** Shows each child row at a place, written or not. The row that is shown is valid during the call. */
    public void forEachChild(ElementPlan place, Consumer<IndexedRow> action) {
        IndexedRow child = new IndexedRow(index, this);
        for (byte[] key : keys) {
            byte[] prefix = packer.part(key).fixed(place.index()).take();
            SortedRecords.Cursor cursor = index.records.seek(prefix);
            if (cursor.compareTo(prefix) == 0) {
                Run run = new Run(cursor, place, prefix);
                do {
                    child.load(run);
                    action.accept(child);
                } while (run.advance());
            }
        }
    }

    @Override
    protected int firstPlace(int from) {
        int first = NOWHERE;
        for (Run run : runs) {
            if (run.place.index() >= from) {
                first = Math.min(first, run.place.index());
            }
        }
        return first;
    }

    @Override
    protected @Nullable ElementPlan nextPlace(ElementPlan parent, int from, int to, long highestKey) {
        Run first = firstRun(place -> place.isChildWithin(parent, from, to));
        return first == null || first.order > highestKey ? null : first.place;
    }

    private @Nullable Run firstRun(Predicate<ElementPlan> wanted) {
        Run first = null;
        for (Run run : runs) {
            if (wanted.test(run.place) && (first == null || run.order < first.order)) {
                first = run;
            }
        }
        return first;
    }

    @Override
    protected PendingRow take(ElementPlan place) {
        Run first = requireNonNull(firstRun(place::equals));
        if (below == null) {
            below = new IndexedRow(index, this);
        }
        below.load(first);
        index.taken(first.cursor.ordinal());
        index.filing.complete(below);
        if (!first.advance()) {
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
