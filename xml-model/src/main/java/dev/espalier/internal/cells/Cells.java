package dev.espalier.internal.cells;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The half of {@link CellTable} that reads. A column gets its {@link Lanes lane} with its first value, because wide schemas
 * are mostly empty. It holds the spans of text, or the values of {@link Scalar}, whose details are in the lane after it.
 */
public abstract sealed class Cells permits CellTable {
    /** The span of a cell whose text must be printed from its value. */
    static final long NO_SPAN = -1;

    final DataType[] types;
    final Lanes lanes;
    final TextBuffer text;
    final int[] laneOf;

    /** The lanes for the spans of values that {@link Scalar#needsText}; null until there is one. */
    int @Nullable [] spellingLaneOf;

    int rowCount;

    Cells(DataType[] types, Lanes lanes, TextBuffer text) {
        this.types = types;
        this.lanes = lanes;
        this.text = text;
        this.laneOf = new int[types.length];
    }

    public int rowCount() {
        return rowCount;
    }

    /** Returns roughly how much memory the table holds. */
    public long bytes() {
        return lanes.bytes() + text.bytes() + (long) laneOf.length * Integer.BYTES;
    }

    boolean hasDetails(int column) {
        ValueType type = types[column].valueType();
        return type == ValueType.DECIMAL || type.isTemporal();
    }

    boolean isText(int column) {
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
    long span(int row, int column) {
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
        return span(row, column) != NO_SPAN
                ? new BigDecimal(getString(row, column))
                : BigDecimal.valueOf(getLong(row, column), (int) detail(row, column));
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
