package dev.espalier.internal.cells;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.LimitException;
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
 * The cells of some rows of one group, by column. A column is allocated when it gets its first value, because wide
 * schemas are mostly empty, and all text shares one buffer. One thread writes; once that ends, any number may read.
 */
public final class CellTable {
    private static final int FIRST_ROWS = 4;
    private static final int FIRST_CHARS = 128;

    private final DataType[] types;
    private final @Nullable Vector[] vectors;
    private final Footprint footprint;
    private final int expectedRows;
    private char[] text;
    private int textLength;
    private int rowCount;
    private int usedColumns;
    private long bytes;

    /** Creates an empty table. The types are shared, not copied. */
    public CellTable(DataType[] types, Footprint footprint) {
        this(types, footprint, FIRST_ROWS, FIRST_CHARS);
    }

    private CellTable(DataType[] types, Footprint footprint, int expectedRows, int expectedChars) {
        this.types = types;
        this.vectors = new Vector[types.length];
        this.footprint = footprint;
        this.expectedRows = expectedRows;
        this.text = new char[expectedChars];
        allocated((long) expectedChars * Character.BYTES + (long) types.length * Integer.BYTES);
    }

    /** Returns the types of a group's columns, as the constructor wants them. */
    public static DataType[] typesOf(Group group) {
        return group.columns().stream().map(Column::type).toArray(DataType[]::new);
    }

    /** Returns an empty table sized for as much as this one holds. */
    public CellTable successor() {
        int chars = Math.min(textLength + textLength / 8, 1 << 20);
        return new CellTable(types, footprint, Math.max(rowCount, FIRST_ROWS), Math.max(chars, FIRST_CHARS));
    }

    /** Takes this table out of its footprint, because it is handed over or dropped. */
    public void release() {
        footprint.add(-bytes);
    }

    /** Returns whether this table counts towards a footprint. */
    @SuppressWarnings("ReferenceEquality")
    public boolean counts(Footprint towards) {
        return footprint == towards;
    }

    /** Takes a released table back into its footprint, with its memory and without its rows. */
    public void reuse() {
        footprint.add(bytes);
        for (Vector vector : vectors) {
            if (vector != null) {
                Arrays.fill(vector.present, 0);
            }
        }
        rowCount = 0;
        textLength = 0;
    }

    private void allocated(long change) {
        bytes += change;
        footprint.add(change);
    }

    public int rowCount() {
        return rowCount;
    }

    /** Returns the number of cells, null or not, in the columns that are in use. */
    public long cellCount() {
        return (long) rowCount * usedColumns;
    }

    /** Returns roughly how much memory the table holds. */
    public long bytes() {
        return bytes;
    }

    /** Adds a row of nulls and returns its index. */
    public int addRow() {
        return rowCount++;
    }

    public void setLong(int row, int column, long value) {
        writable(row, column).set(row, value);
    }

    /** Sets a cell of a text column. */
    public void setString(int row, int column, String value) {
        int start = textLength;
        reserve(value.length());
        value.getChars(0, value.length(), text, start);
        textLength += value.length();
        setLong(row, column, span(start, textLength));
    }

    /** Sets a cell from its XML spelling, and returns whether that fits the column's type. */
    public boolean set(int row, int column, Chars value, Scalar scalar) {
        DataType type = types[column];
        int start = textLength;
        if (type.valueType() == ValueType.STRING || type.valueType() == ValueType.BINARY) {
            append(value);
            boolean fits = take(row, column, start, scalar);
            textLength = fits ? textLength : start;
            return fits;
        }
        if (!scalar.fits(type, value.buffer(), value.start(), value.end())) {
            return false;
        }
        if (scalar.needsText) {
            append(value);
        }
        store(row, column, scalar, start);
        return true;
    }

    /** Returns the length of the text buffer: where the next piece to be appended will start. */
    public int textLength() {
        return textLength;
    }

    /** Appends a piece of a value, which may arrive in several, for {@link #take}. */
    public void append(Chars piece) {
        int length = piece.length();
        reserve(length);
        System.arraycopy(piece.buffer(), piece.start(), text, textLength, length);
        textLength += length;
    }

    /** Sets a cell of a text column to what was appended since {@code start}. */
    public void takeText(int row, int column, int start) {
        setLong(row, column, span(start, textLength));
    }

    /** Sets a cell from what was appended since {@code start}. If that does not fit, it stays pending. */
    public boolean take(int row, int column, int start, Scalar scalar) {
        DataType type = types[column];
        ValueType valueType = type.valueType();
        if (valueType == ValueType.STRING
                || (valueType == ValueType.BINARY
                        && Scalar.isBinary(type.form() == DataType.Form.HEX, text, start, textLength))) {
            setLong(row, column, span(start, textLength));
            return true;
        }
        if (valueType == ValueType.BINARY || !scalar.fits(type, text, start, textLength)) {
            return false;
        }
        if (!scalar.needsText) {
            textLength = start;
        }
        store(row, column, scalar, start);
        return true;
    }

    private void store(int row, int column, Scalar parsed, int textStart) {
        writable(row, column).set(row, parsed.value, parsed.detail, parsed.needsText ? trimmedSpanFrom(textStart) : 0);
    }

    /** Removes what was appended since {@code start}, and returns it. */
    public String removePending(int start) {
        String pending = new String(text, start, textLength - start);
        textLength = start;
        return pending;
    }

    /** Removes what was appended since {@code start}, and lends it until the table is next written to. */
    public Chars removePending(int start, Chars view) {
        view.set(text, start, textLength);
        textLength = start;
        return view;
    }

    private long trimmedSpanFrom(int start) {
        int from = start;
        int to = textLength;
        while (Chars.isSpace(text[from])) {
            from++;
        }
        while (Chars.isSpace(text[to - 1])) {
            to--;
        }
        return span(from, to);
    }

    private static long span(int start, int end) {
        return (long) start << Integer.SIZE | end;
    }

    private void reserve(int length) {
        if (length > text.length - textLength) {
            long needed = (long) textLength + length;
            if (needed > Integer.MAX_VALUE - 8) {
                throw new LimitException(null, "One row holds more than 2 billion characters");
            }
            // A value that is huge by itself gets just its room: doubling would waste hundreds of megabytes.
            int capacity = (int) Math.max(needed, Math.min(text.length * 2L, Integer.MAX_VALUE - 8));
            allocated((long) (capacity - text.length) * Character.BYTES);
            text = Arrays.copyOf(text, capacity);
        }
    }

    private Vector writable(int row, int column) {
        Vector vector = vectors[column];
        return vector != null && row < vector.values.length ? vector : makeRoom(row, column);
    }

    private Vector makeRoom(int row, int column) {
        int capacity = row < expectedRows ? expectedRows : Integer.highestOneBit(row) * 2;
        Vector vector = vectors[column];
        if (vector == null) {
            vector = new Vector(types[column].valueType(), capacity);
            vectors[column] = vector;
            usedColumns++;
        } else {
            allocated(-vector.bytes());
            vector.grow(capacity);
        }
        allocated(vector.bytes());
        return vector;
    }

    /** Appends a copy of a row of another table with the same types, and returns its index here. */
    public int copyRow(CellTable source, int sourceRow) {
        int row = addRow();
        for (int column = 0; column < vectors.length; column++) {
            copyCell(row, column, source, sourceRow, column);
        }
        return row;
    }

    /** Copies a cell of the same type from another table; a null leaves the cell as it is. */
    public void copyCell(int row, int column, CellTable source, int sourceRow, int sourceColumn) {
        Vector from = source.vectors[sourceColumn];
        if (from == null || !from.has(sourceRow)) {
            return;
        }
        long span = from.span(sourceRow);
        long copy = 0;
        if (span >= 0) {
            int start = textLength;
            append(new Chars().set(source.text, (int) (span >> Integer.SIZE), (int) span));
            copy = span(start, textLength);
        }
        if (from.type == ValueType.STRING || from.type == ValueType.BINARY) {
            setLong(row, column, copy);
        } else {
            writable(row, column).set(row, from.values[sourceRow], from.detail(sourceRow), copy);
        }
    }

    /** Removes the given rows and closes the gaps. */
    public void removeRows(BitSet rows) {
        int first = rows.nextSetBit(0);
        if (first < 0) {
            return;
        }
        for (Vector vector : vectors) {
            if (vector != null) {
                int kept = first;
                for (int row = rows.nextClearBit(first); row < rowCount; row = rows.nextClearBit(row + 1)) {
                    vector.move(row, kept++);
                }
                for (int row = kept; row < rowCount; row++) {
                    vector.unset(row);
                }
            }
        }
        rowCount -= rows.cardinality();
    }

    public DataType type(int column) {
        return types[column];
    }

    /** Returns whether a column may hold a value; if not, every cell in it is null. */
    public boolean isUsed(int column) {
        return vectors[column] != null;
    }

    /** Returns the first row from the given one on whose cell is not null, or -1. */
    public int nextValue(int fromRow, int column) {
        Vector vector = vectors[column];
        return vector == null ? -1 : vector.next(fromRow);
    }

    /** Returns a bit for each row that has a value, among the 64 rows from {@code 64 * word} on. */
    public long valueBits(int word, int column) {
        Vector vector = vectors[column];
        return vector == null || word >= vector.present.length ? 0 : vector.present[word];
    }

    public boolean isNull(int row, int column) {
        Vector vector = vectors[column];
        return vector == null || !vector.has(row);
    }

    // The readers below want a cell that is not null and is of a fitting type.

    private Vector vector(int column) {
        return requireNonNull(vectors[column]);
    }

    @Nullable
    Vector vectorIfUsed(int column) {
        return vectors[column];
    }

    char[] text() {
        return text;
    }

    /** Returns an int, a long or a boolean as 0 or 1. */
    public long getLong(int row, int column) {
        return vector(column).values[row];
    }

    public double getDouble(int row, int column) {
        return Double.longBitsToDouble(getLong(row, column));
    }

    /** Returns any exact number. */
    public BigDecimal getDecimal(int row, int column) {
        Vector vector = vector(column);
        return vector.span(row) >= 0
                ? new BigDecimal(getString(row, column))
                : BigDecimal.valueOf(vector.values[row], (int) vector.detail(row));
    }

    public LocalDate getDate(int row, int column) {
        return Temporals.date(getLong(row, column));
    }

    public LocalTime getTime(int row, int column) {
        return Temporals.time(getLong(row, column), vector(column).detail(row));
    }

    public @Nullable ZoneOffset getOffset(int row, int column) {
        return Temporals.offset(vector(column).detail(row));
    }

    /** Returns the XML spelling of a cell of any type. */
    public String getString(int row, int column) {
        long span = vector(column).span(row);
        int start = (int) (span >> Integer.SIZE);
        return span >= 0
                ? new String(text, start, (int) span - start)
                : getChars(row, column, new Printer()).toString();
    }

    /** Lends the XML spelling of a cell of any type, until the printer is next used. */
    public Chars getChars(int row, int column, Printer printer) {
        Vector vector = vector(column);
        long span = vector.span(row);
        return span >= 0
                ? printer.view(text, (int) (span >> Integer.SIZE), (int) span)
                : printer.print(vector.type, vector.values[row], vector.detail(row));
    }
}
