package dev.espalier.sql;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.rows.RefusedRowsException;
import dev.espalier.rows.RefusedRowsException.RefusedValue;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.Utf8Cells;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch as its {@link SqlTable} holds it, for any typed target: a database, Parquet, Spark. Columns are counted as in
 * {@link SqlTable#columns()}. Valid as long as the batch is; not thread-safe.
 *
 * <p>A date or time is its local value, with its offset in the next column. Where a value was written otherwise than it
 * prints ({@code 12.50}, {@code 1E3}, {@code 24:00:00}), or with more digits of a second than the column has, the row's
 * {@code _shape} keeps the text, and a {@link SqlRowsReader} puts it back. Nothing else is rounded or cut.
 */
public final class SqlRows {
    /** A batch keeps a number of up to this many digits as a value, so it prints without a plus or leading zeros. */
    private static final int SHORT_NUMBER = 18;

    private static final int YEAR_DIGITS = 4;

    private final SqlTable table;
    private final RowBatch batch;
    private final boolean keepsSpellings;
    private final boolean hasSurrogates;
    private final int shapeColumn;
    private final Printer printer = new Printer();
    private final @Nullable StringBuilder[] shapes;
    private final List<RefusedValue> refused = new ArrayList<>();
    private boolean anyNotes;

    SqlRows(SqlTable table, RowBatch batch) {
        if (!table.group().equals(batch.group())) {
            throw new IllegalArgumentException("Rows of " + batch.group() + " do not belong in " + table.group());
        }
        this.table = table;
        this.batch = batch;
        this.keepsSpellings = batch.group().indexOf(Column.Role.SHAPE) >= 0;
        this.shapes = new StringBuilder[batch.size()];
        this.shapeColumn = table.shapeColumn();
        this.hasSurrogates = Internals.cells(batch).text().hasSurrogates();
        for (int source = batch.nextColumn(0); source >= 0; source = batch.nextColumn(source + 1)) {
            if (hasSurrogates || (!table.holdsAllOf(source) && table.targetOf(source) != shapeColumn)) {
                examine(table.columns().get(table.targetOf(source)), source);
            }
        }
        if (!refused.isEmpty()) {
            throw new RefusedRowsException(refused);
        }
    }

    private void examine(SqlColumn target, int source) {
        ValueType type = target.source().type().valueType();
        boolean anyValueFits = type == ValueType.BOOLEAN || type == ValueType.INT || type == ValueType.LONG;
        for (int row = anyValueFits ? -1 : batch.nextValue(0, source);
                row >= 0;
                row = batch.nextValue(row + 1, source)) {
            if (type == ValueType.STRING) {
                checkText(target, row, source);
            } else if (!(type == ValueType.DECIMAL
                    ? examineShortDecimal(target, row, source)
                    : type.isTemporal() && examineUsualMoment(target, row, source))) {
                examineValue(target, row, source);
            }
        }
    }

    private void checkText(SqlColumn target, int row, int source) {
        CharSequence text = Internals.cells(batch).getChars(row, source, printer);
        int characters = hasSurrogates ? 0 : text.length();
        for (int i = characters; i < text.length(); i++, characters++) {
            // JSON can hold half a surrogate pair, which drivers would write as a question mark.
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(Character.codePointAt(text, i++))) {
                refused.add(refusal(target, row, source, "the text has half a surrogate pair"));
                return;
            }
        }
        if (target.type().size() != DataType.UNBOUNDED
                && characters > target.type().size()) {
            misfit(target, row, source);
        }
    }

    /** Most decimals are short, so that their text shows that they fit and whether they end in zeros that need a note. */
    private boolean examineShortDecimal(SqlColumn target, int row, int source) {
        SqlType type = target.type();
        CharSequence text = Internals.cells(batch).getChars(row, source, printer);
        int length = text.length();
        int point = 0;
        while (point < length && text.charAt(point) != '.') {
            point++;
        }
        boolean fits = length <= SHORT_NUMBER
                && (type.size() == DataType.UNBOUNDED
                        ? !type.equals(SqlType.NEAREST_DOUBLE)
                        : point <= type.size() - type.scale() && length - point - 1 <= type.scale());
        if (fits && point < length && text.charAt(length - 1) == '0' && keepsSpellings) {
            Shape.note(shapeOf(row), target.name(), Shape.Mark.SPELLING, text.toString());
        }
        return fits;
    }

    /**
     * Most dates and times have a year of four digits, an hour below 24 and a short fraction. They fit, and print as
     * written unless the fraction ends in a zero.
     */
    private boolean examineUsualMoment(SqlColumn target, int row, int source) {
        Chars text = Internals.cells(batch).getChars(row, source, printer);
        int length = usualMomentIn(text, target);
        if (length > 0 && withoutLastZeros(text, length) < length && keepsSpellings) {
            Shape.note(shapeOf(row), target.name(), Shape.Mark.SPELLING, text.toString());
        }
        return length > 0;
    }

    /** Returns the length of a usual date or time without its offset, and 0 for any other. */
    private static int usualMomentIn(Chars text, SqlColumn target) {
        ValueType type = target.source().type().valueType();
        if (type != ValueType.TIME && text.charAt(YEAR_DIGITS) != '-') {
            return 0;
        } else if (type == ValueType.DATE) {
            return "2024-12-31".length();
        }
        int hour = type == ValueType.TIME ? 0 : "2024-12-31T".length();
        int point = hour + "23:59:59".length();
        int end = point + 1;
        while (end < text.length() && text.charAt(point) == '.' && Character.isDigit(text.charAt(end))) {
            end++;
        }
        int digits = end - point - 1;
        if (digits > target.type().scale() || (text.charAt(hour) == '2' && text.charAt(hour + 1) == '4')) {
            return 0;
        }
        return digits == 0 ? point : end;
    }

    /** Returns a length without the zeros that end a fraction, and without a point that is then last. */
    private static int withoutLastZeros(Chars text, int length) {
        int end = length;
        while (end > 0 && text.charAt(end - 1) == '0') {
            end--;
        }
        for (int point = end - 1; end < length && point >= 0; point--) {
            if (text.charAt(point) == '.') {
                return point == end - 1 ? point : end;
            }
        }
        return length;
    }

    private void examineValue(SqlColumn target, int row, int source) {
        Object value = SqlValues.of(batch, row, source, target.type());
        boolean rounded = !keepsSpellings
                && value instanceof BigDecimal number
                && number.compareTo(batch.getDecimal(row, source)) != 0;
        if (rounded || !SqlValues.fits(value, target.type())) {
            misfit(target, row, source);
            return;
        }
        DataType type = target.source().type();
        String printed = SqlValues.spell(value, type) + SqlValues.offsetOf(batch, row, source, printer);
        CharSequence written = Internals.cells(batch).getChars(row, source, printer);
        if (!printed.contentEquals(written) && (keepsSpellings || isCut(value, row, source))) {
            Shape.note(shapeOf(row), target.name(), Shape.Mark.SPELLING, written.toString());
        }
    }

    private boolean isCut(Object value, int row, int source) {
        Object time = value instanceof LocalDateTime timestamp ? timestamp.toLocalTime() : value;
        return time instanceof LocalTime && !time.equals(batch.getTime(row, source));
    }

    private StringBuilder shapeOf(int row) {
        StringBuilder shape = shapes[row];
        if (shape == null) {
            String own = keepsSpellings ? batch.getString(row, batch.group().indexOf(Column.Role.SHAPE)) : null;
            shape = new StringBuilder(own == null ? "" : own);
            shapes[row] = shape;
            anyNotes = true;
        }
        return shape;
    }

    private void misfit(SqlColumn target, int row, int source) {
        refused.add(refusal(target, row, source, "its type is " + target.type()));
    }

    private RefusedValue refusal(SqlColumn target, int row, int source, String why) {
        Group group = batch.group();
        String path = target.source().path();
        String where = group.path().isEmpty() ? path : path.equals(".") ? group.path() : group.path() + "/" + path;
        boolean text = target.source().type().equals(DataType.STRING)
                || target.source().isGenerated();
        return new RefusedValue(
                row,
                source,
                "Column \"" + target.name() + "\" of \"" + group.name() + "\" cannot hold "
                        + Messages.quote(Internals.cells(batch).getString(row, source)) + " unchanged: " + why
                        + ". Correct the value"
                        + (text
                                ? ""
                                : ", give " + (where.isEmpty() ? "the column" : where)
                                        + " another type in the schema, such as string,")
                        + " or set bad values aside as rejects.");
    }

    /** Describes a cell that is not null as one that the target cannot hold, for a reason such as "the text has U+0000". */
    public RefusedValue refusal(int row, int column, String why) {
        return refusal(table.columns().get(column), row, table.sourceOf(column), why);
    }

    /** Returns the table. */
    public SqlTable table() {
        return table;
    }

    /** Returns the number of rows. */
    public int size() {
        return batch.size();
    }

    /** Returns roughly how much memory the rows take. */
    public long bytes() {
        return batch.bytes();
    }

    /** Returns false only if every cell of a column is null. */
    public boolean mayHaveValues(int column) {
        int source = table.sourceOf(column);
        return (column == shapeColumn && anyNotes) || (source >= 0 && batch.mayHaveValues(source));
    }

    /** Returns the first column from the given one on that {@link #mayHaveValues}, or -1. */
    public int nextColumn(int from) {
        if (from >= table.columns().size()) {
            return -1;
        } else if (mayHaveValues(from)) {
            return from;
        }
        int source = table.sourceOf(from) < 0 ? -1 : batch.nextColumn(table.sourceOf(from));
        int next = source < 0 ? -1 : table.targetOf(source);
        return anyNotes && shapeColumn > from && (next < 0 || next > shapeColumn) ? shapeColumn : next;
    }

    /** Returns the first row from the given one on whose cell is not null, or -1: a quick way down a sparse column. */
    public int nextValue(int fromRow, int column) {
        if (column != shapeColumn || !anyNotes) {
            int source = table.sourceOf(column);
            int row = source < 0 ? -1 : batch.nextValue(fromRow, source);
            while (row >= 0 && column != table.targetOf(source) && batch.getOffset(row, source) == null) {
                row = batch.nextValue(row + 1, source);
            }
            return row;
        }
        int row = fromRow;
        while (row < size() && isNull(row, column)) {
            row++;
        }
        return row < size() ? row : -1;
    }

    /** Returns whether a cell is null. */
    public boolean isNull(int row, int column) {
        if (column == shapeColumn && shapes[row] != null) {
            return false;
        }
        int source = table.sourceOf(column);
        return source < 0
                || batch.isNull(row, source)
                || (table.columns().get(column).holdsOffset() && batch.getOffset(row, source) == null);
    }

    /**
     * Returns a cell as {@code String}, {@code Boolean}, {@code Integer}, {@code Long}, {@code BigDecimal}, {@code
     * Float}, {@code Double}, {@code LocalDate}, {@code LocalTime}, {@code LocalDateTime} or {@code byte[]}. A decimal
     * has its scale as written, and can be set to the column's without rounding.
     */
    public @Nullable Object get(int row, int column) {
        if (isNull(row, column)) {
            return null;
        }
        SqlColumn target = table.columns().get(column);
        if (target.holdsOffset() || column == shapeColumn) {
            return getText(row, column).toString();
        }
        Object value = SqlValues.of(batch, row, table.sourceOf(column), target.type());
        return value instanceof BigDecimal && target.type().isText()
                ? SqlValues.spell(value, target.source().type())
                : value;
    }

    /** Returns a cell that is not null in XML's spelling, for a target that has no column of its type. */
    public String getSpelling(int row, int column) {
        Object value = requireNonNull(get(row, column));
        return value instanceof String text
                ? text
                : SqlValues.spell(value, table.columns().get(column).source().type());
    }

    /** Adds the {@link #getSpelling spellings} of a column's values to some cells. */
    public void spell(int column, Utf8Cells into) {
        int source = table.sourceOf(column);
        SqlColumn target = table.columns().get(column);
        ValueType type = target.source().type().valueType();
        boolean asStored = type == ValueType.STRING || type == ValueType.INT || type == ValueType.LONG;
        if (source >= 0 && asStored && (column != shapeColumn || !anyNotes)) {
            into.add(batch, source);
            return;
        }
        for (int row = nextValue(0, column); row >= 0; row = nextValue(row + 1, column)) {
            into.add(
                    row,
                    column == shapeColumn || target.holdsOffset() ? getText(row, column) : lendSpelling(row, column));
        }
    }

    /** Most numbers, dates and times are spelled as the start of their text, which spares making their values. */
    private CharSequence lendSpelling(int row, int column) {
        SqlColumn target = table.columns().get(column);
        ValueType type = target.source().type().valueType();
        if (type.isTemporal() || (type == ValueType.DECIMAL && target.type().isDecimal())) {
            Chars text = Internals.cells(batch).getChars(row, table.sourceOf(column), printer);
            int length =
                    type.isTemporal() ? usualMomentIn(text, target) : text.length() <= SHORT_NUMBER ? text.length() : 0;
            if (length > 0) {
                return text.set(text.buffer(), text.start(), text.start() + withoutLastZeros(text, length));
            }
        }
        return getSpelling(row, column);
    }

    /** Returns an {@code INTEGER} or {@code BIGINT} cell that is not null. */
    public long getLong(int row, int column) {
        return batch.getLong(row, table.sourceOf(column));
    }

    /** Lends text, a boolean, an integer or a decimal that is not null as characters, until the next call. */
    public CharSequence getText(int row, int column) {
        StringBuilder shape = column == shapeColumn ? shapes[row] : null;
        if (shape != null) {
            return shape;
        }
        int source = table.sourceOf(column);
        return table.columns().get(column).holdsOffset()
                ? SqlValues.offsetOf(batch, row, source, printer)
                : Internals.cells(batch).getChars(row, source, printer);
    }
}
