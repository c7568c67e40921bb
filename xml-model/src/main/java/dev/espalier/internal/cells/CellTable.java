package dev.espalier.internal.cells;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The cells of some rows of one group, by column. One thread writes; once that ends, any number may read.
 *
 * <p>A column gets its {@link Lanes lane} with its first value, because wide schemas are mostly empty. The lane holds
 * the spans of text, or the values of {@link Scalar}, whose details are in the lane after it.
 */
public final class CellTable {
    private static final int FIRST_ROWS = 4;
    private static final int FIRST_LANES = 16;
    private static final int FIRST_CHARS = 128;

    /** Fewer cells take little memory, however sparse they are. */
    private static final int CELLS_WORTH_PACKING = 1 << 12;

    /** The span of a cell whose text must be printed from its value. */
    private static final long NO_SPAN = -1;

    private final DataType[] types;
    private final Lanes lanes;
    private final TextBuffer text;
    private final int[] laneOf;

    /** The lanes for the spans of values that {@link Scalar#needsText}; null until there is one. */
    private int @Nullable [] spellingLaneOf;

    private int rowCount;
    private Footprint footprint;

    /** Creates an empty table. The types are shared, not copied. */
    public CellTable(DataType[] types, Footprint footprint) {
        this(types, footprint, FIRST_ROWS, Math.min(types.length, FIRST_LANES), FIRST_CHARS);
    }

    private CellTable(DataType[] types, Footprint footprint, int rows, int lanes, int chars) {
        this.types = types;
        this.lanes = new Lanes(rows, lanes, footprint);
        this.text = new TextBuffer(chars, footprint);
        this.laneOf = new int[types.length];
        this.footprint = footprint;
        footprint.add((long) laneOf.length * Integer.BYTES);
    }

    private CellTable(CellTable dense) {
        types = dense.types;
        lanes = dense.lanes.packed();
        text = dense.text.copy();
        laneOf = dense.laneOf.clone();
        spellingLaneOf = dense.spellingLaneOf == null ? null : dense.spellingLaneOf.clone();
        rowCount = dense.rowCount;
        footprint = lanes.footprint;
    }

    /** Returns the types of a group's columns, as the constructor wants them. */
    public static DataType[] typesOf(Group group) {
        return group.columns().stream().map(Column::type).toArray(DataType[]::new);
    }

    /** Returns an empty table sized for as much as this one holds. */
    public CellTable successor() {
        int chars = Math.min(text.length() + text.length() / 8, 1 << 20);
        return new CellTable(
                types, footprint, Math.max(rowCount, FIRST_ROWS), lanes.count(), Math.max(chars, FIRST_CHARS));
    }

    /** Returns whether the table is large and mostly null. */
    public boolean isWorthPacking() {
        return cellCount() >= CELLS_WORTH_PACKING && lanes.valueCount() <= cellCount() / 4;
    }

    /** Returns a copy whose nulls take no room. Its only setter is {@link #replaceLong}. */
    public CellTable packed() {
        return new CellTable(this);
    }

    /** Takes this table out of its footprint, because it is handed over or dropped. */
    public void release() {
        footprint.add(-bytes());
    }

    /** Makes a table that was handed over count towards a footprint again, with its memory and without its rows. */
    public void reuse(Footprint towards) {
        footprint = towards;
        lanes.footprint = towards;
        text.footprint = towards;
        footprint.add(bytes());
        clear();
    }

    /** Removes all rows and keeps their memory. */
    public void clear() {
        lanes.clear();
        text.truncate(0);
        Arrays.fill(laneOf, Lanes.NONE);
        spellingLaneOf = null;
        rowCount = 0;
    }

    /** Returns about how many cells, null or not, the columns in use have. */
    public long cellCount() {
        return (long) rowCount * lanes.count();
    }

    public TextBuffer text() {
        return text;
    }

    /** Adds a row of nulls and returns its index. */
    public int addRow() {
        if (rowCount == lanes.capacity()) {
            lanes.doubleCapacity();
        }
        return rowCount++;
    }

    public void setLong(int row, int column, long value) {
        lanes.set(writable(column), row, value);
    }

    /** Changes a cell that is not null. */
    public void replaceLong(int row, int column, long value) {
        lanes.replace(laneOf[column], row, value);
    }

    private int writable(int column) {
        int lane = laneOf[column];
        return lane != Lanes.NONE ? lane : addLanes(column);
    }

    private int addLanes(int column) {
        laneOf[column] = lanes.add();
        if (hasDetails(column)) {
            lanes.add();
        }
        return laneOf[column];
    }

    /** Sets a cell of a text column. */
    public void setString(int row, int column, String value) {
        int start = text.length();
        text.append(value);
        takeText(row, column, start);
    }

    /** Sets a cell of a column of strings to the start of an array. */
    public void setString(int row, int column, char[] value, int length) {
        setLong(row, column, text.add(value, 0, length));
    }

    /** Sets a cell of a column of strings. */
    public void setString(int row, int column, Chars value) {
        setLong(row, column, text.add(value.buffer(), value.start(), value.length()));
    }

    /** Sets a cell from its XML spelling, and returns whether that fits the column's type. */
    public boolean set(int row, int column, Chars value, Scalar scalar) {
        return set(row, column, value.buffer(), value.start(), value.end(), scalar);
    }

    /** Sets a cell of a text column to the text that is pending from {@code start}. */
    public void takeText(int row, int column, int start) {
        setLong(row, column, text.spanFrom(start));
    }

    /** Sets a cell from the text that is pending from {@code start}. If that does not fit, it stays pending. */
    public boolean take(int row, int column, int start, Scalar scalar) {
        int end = text.length();
        text.truncate(start);
        if (set(row, column, text.chars(), start, end, scalar)) {
            return true;
        }
        text.truncate(end);
        return false;
    }

    private boolean set(int row, int column, char[] value, int start, int end, Scalar scalar) {
        return (types[column].format() != null && scalar.readsFormats)
                ? setFormatted(row, column, new String(value, start, end - start), scalar)
                : setStandard(row, column, value, start, end, scalar);
    }

    private boolean setFormatted(int row, int column, String written, Scalar scalar) {
        String standard = Formatted.read(types[column], written);
        if (standard == null || !setStandard(row, column, standard.toCharArray(), 0, standard.length(), scalar)) {
            return false;
        }
        scalar.spelling = Formatted.printsAs(types[column], standard, written) ? null : written;
        return true;
    }

    private boolean setStandard(int row, int column, char[] value, int start, int end, Scalar scalar) {
        if (!scalar.fits(types[column], value, start, end)) {
            return false;
        }
        String written = scalar.spelling();
        if (!scalar.needsText) {
            store(row, column, scalar.value, scalar.detail, NO_SPAN);
        } else if (!isText(column)) {
            store(row, column, scalar.value, scalar.detail, text.addTrimmed(value, start, end));
        } else if (written != null) {
            setString(row, column, types[column].whiteSpace().normalize(written));
        } else {
            setLong(row, column, text.add(value, start, end - start));
        }
        return true;
    }

    private void store(int row, int column, long value, long detail, long spelling) {
        int lane = writable(column);
        lanes.set(lane, row, value);
        if (hasDetails(column)) {
            lanes.set(lane + 1, row, detail);
        }
        if (spelling != NO_SPAN) {
            lanes.set(writableSpellings(column), row, spelling);
        } else if (spellingLaneOf != null) {
            lanes.unset(spellingLaneOf[column], row);
        }
    }

    private int writableSpellings(int column) {
        if (spellingLaneOf == null) {
            spellingLaneOf = new int[types.length];
        }
        if (spellingLaneOf[column] == Lanes.NONE) {
            spellingLaneOf[column] = lanes.add();
        }
        return spellingLaneOf[column];
    }

    /** Appends a copy of a row of another table with the same types, and returns its index here. */
    public int copyRow(CellTable source, int sourceRow) {
        int row = addRow();
        for (int column = 0; column < types.length; column++) {
            copyCell(row, column, source, sourceRow, column);
        }
        return row;
    }

    /** Copies a cell of the same type from another table; a null leaves the cell as it is. */
    public void copyCell(int row, int column, CellTable source, int sourceRow, int sourceColumn) {
        if (source.isNull(sourceRow, sourceColumn)) {
            return;
        }
        long span = source.span(sourceRow, sourceColumn);
        if (span != NO_SPAN) {
            span = text.add(source.text.chars(), TextBuffer.start(span), TextBuffer.end(span) - TextBuffer.start(span));
        }
        if (isText(column)) {
            setLong(row, column, span);
        } else {
            store(row, column, source.getLong(sourceRow, sourceColumn), source.detail(sourceRow, sourceColumn), span);
        }
    }

    /** Removes the given rows and closes the gaps. */
    public void removeRows(BitSet rows) {
        lanes.removeRows(rows, rowCount);
        rowCount -= rows.cardinality();
    }

    public int rowCount() {
        return rowCount;
    }

    /** Returns roughly how much memory the table holds. */
    public long bytes() {
        return lanes.bytes() + text.bytes() + (long) laneOf.length * Integer.BYTES;
    }

    private boolean hasDetails(int column) {
        ValueType type = types[column].valueType();
        return type == ValueType.DECIMAL || type.isTemporal();
    }

    private boolean isText(int column) {
        ValueType type = types[column].valueType();
        return type == ValueType.STRING || type == ValueType.BINARY;
    }

    public boolean isPacked() {
        return lanes.isPacked();
    }

    public DataType type(int column) {
        return types[column];
    }

    /** Returns whether a column may hold a value; if not, every cell in it is null. */
    public boolean isUsed(int column) {
        return laneOf[column] != Lanes.NONE;
    }

    /** Returns the first column from the given one on that {@link #isUsed}, or -1. */
    public int nextUsed(int from) {
        for (int column = from; column < laneOf.length; column++) {
            if (isUsed(column)) {
                return column;
            }
        }
        return -1;
    }

    /** Lists the rows whose cells are not null from an index on, and returns the index after the last. */
    public int rowsWithValues(int column, int[] into, int index) {
        int next = index;
        for (int first = 0; first < rowCount; first += Long.SIZE) {
            for (long left = valueBits(first / Long.SIZE, column); left != 0; left &= left - 1) {
                into[next++] = first + Long.numberOfTrailingZeros(left);
            }
        }
        return next;
    }

    /** Returns the first row from the given one on whose cell is not null, or -1. */
    public int nextValue(int fromRow, int column) {
        return lanes.next(laneOf[column], fromRow);
    }

    /** Returns a bit for each row that has a value, among the 64 rows from {@code 64 * word} on. */
    public long valueBits(int word, int column) {
        return lanes.bits(laneOf[column], word);
    }

    public boolean isNull(int row, int column) {
        return !lanes.has(laneOf[column], row);
    }

    /** Returns whether every row has a value in a column's own lane, and that is all there is to know of it. */
    boolean isPlain(int column) {
        return !hasDetails(column)
                && (spellingLaneOf == null || spellingLaneOf[column] == Lanes.NONE)
                && lanes.valueCount(laneOf[column]) == rowCount;
    }

    long[] words() {
        return lanes.words();
    }

    /** Returns where in {@link #words} the values of a column begin. Those of its null cells may be anything. */
    int firstWord(int column) {
        return isUsed(column) ? lanes.firstValue(laneOf[column]) : 0;
    }

    // The readers below want a cell that is not null and is of a fitting type.

    /** Returns where a cell's text is, or {@link #NO_SPAN}. */
    private long span(int row, int column) {
        if (isText(column)) {
            return getLong(row, column);
        }
        int lane = spellingLaneOf == null ? Lanes.NONE : spellingLaneOf[column];
        return lanes.has(lane, row) ? lanes.get(lane, row) : NO_SPAN;
    }

    long detail(int row, int column) {
        return hasDetails(column) ? lanes.get(laneOf[column] + 1, row) : 0;
    }

    /** Returns an int, a long or a boolean as 0 or 1. */
    public long getLong(int row, int column) {
        return lanes.get(laneOf[column], row);
    }

    public double getDouble(int row, int column) {
        return Double.longBitsToDouble(getLong(row, column));
    }

    /** Returns any exact number. */
    public BigDecimal getDecimal(int row, int column) {
        return Boxing.decimal(
                getLong(row, column), detail(row, column), needsText(row, column) ? getString(row, column) : null);
    }

    /** Returns whether the longs of a cell do not tell its value. For a floating-point number they do. */
    boolean needsText(int row, int column) {
        ValueType type = types[column].valueType();
        return !type.isFloating() && span(row, column) != NO_SPAN;
    }

    public LocalDate getDate(int row, int column) {
        return Temporals.date(getLong(row, column));
    }

    public LocalTime getTime(int row, int column) {
        return Temporals.time(getLong(row, column), detail(row, column));
    }

    public @Nullable ZoneOffset getOffset(int row, int column) {
        return Temporals.offset(detail(row, column));
    }

    /** Returns the XML spelling of a cell of any type. */
    public String getString(int row, int column) {
        long span = span(row, column);
        return span != NO_SPAN
                ? new String(text.chars(), TextBuffer.start(span), TextBuffer.end(span) - TextBuffer.start(span))
                : getChars(row, column, new Printer()).toString();
    }

    /** Lends the XML spelling of a cell of any type, until the printer is next used. */
    public Chars getChars(int row, int column, Printer printer) {
        long span = span(row, column);
        return span != NO_SPAN
                ? printer.view(text.chars(), TextBuffer.start(span), TextBuffer.end(span))
                : printer.print(types[column].valueType(), getLong(row, column), detail(row, column));
    }
}
