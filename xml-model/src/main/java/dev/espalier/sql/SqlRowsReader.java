package dev.espalier.sql;

import dev.espalier.DataException;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.layout.Shape;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The inverse of {@link SqlRows}: turns rows of a {@link SqlTable} into batches of its group. A value gets back its
 * offset and, unless it was edited since, the spelling that {@code _shape} kept. Not thread-safe.
 */
public final class SqlRowsReader {
    private final SqlTable table;
    private final RowBatchBuilder rows;
    private final int shapeColumn;
    private final Map<String, String> spellings = new HashMap<>();
    private final Map<String, RowBatchBuilder> parsers = new HashMap<>();

    SqlRowsReader(SqlTable table) {
        this.table = table;
        this.rows = RowBatch.builder(table.group());
        this.shapeColumn = table.shapeColumn();
    }

    /**
     * Adds a row: a value or null for each of the table's columns, of the classes that {@link SqlRows#get} returns or as
     * text in its XML spelling. The array is not kept.
     *
     * @throws DataException if a value does not fit its column, or the shape is damaged
     */
    public void add(@Nullable Object[] values) {
        rows.row();
        spellings.clear();
        Object shape = shapeColumn < 0 ? null : values[shapeColumn];
        if (shape != null && !shape.toString().isEmpty()) {
            takeShape(shape.toString());
        }
        for (int column = 0, count = table.columns().size(); column < count; column++) {
            Object value = values[column];
            if (value == null || column == shapeColumn) {
                continue;
            }
            SqlColumn target = table.columns().get(column);
            if (!target.holdsOffset()) {
                Object offset = target.source().type().valueType().isTemporal() ? values[column + 1] : null;
                rows.set(table.sourceOf(column), restore(target, value, offset));
            }
        }
    }

    private void takeShape(String shape) {
        if (!Shape.mayGiveSpelling(shape) && table.sourceOf(shapeColumn) >= 0) {
            rows.set(table.sourceOf(shapeColumn), shape);
            return;
        }
        StringBuilder others = new StringBuilder();
        for (Shape.Note note : Shape.parse(shape)) {
            if (note.mark() == Shape.Mark.SPELLING && note.arguments().size() == 1) {
                spellings.put(note.path(), note.arguments().get(0));
            } else {
                Shape.note(others, note.path(), note.mark(), note.arguments().toArray(String[]::new));
            }
        }
        if (!others.isEmpty() && table.sourceOf(shapeColumn) >= 0) {
            rows.set(table.sourceOf(shapeColumn), others.toString());
        }
    }

    private Object restore(SqlColumn target, Object stored, @Nullable Object offset) {
        DataType type = target.source().type();
        Object value = inTypeOf(type.valueType(), stored);
        if (value instanceof Long
                || (value instanceof Integer && type.valueType() == ValueType.INT)
                || (value instanceof String && type.valueType() == ValueType.STRING)) {
            return value;
        }
        String local = SqlValues.spell(value, type);
        String written = spellings.isEmpty() ? null : spellings.get(target.name());
        String kept = written == null ? local : ifUnedited(target, written, local);
        return offset == null ? kept : kept + offset;
    }

    /** A target that lacks a type keeps its values in another. */
    private static Object inTypeOf(ValueType type, Object stored) {
        return switch (type) {
            case BOOLEAN -> stored instanceof Number number ? number.intValue() != 0 : stored;
            case FLOAT -> stored instanceof Double number ? (Object) number.floatValue() : stored;
            case BIG_INTEGER, DECIMAL -> {
                if (stored instanceof Double number && Double.isFinite(number)) {
                    yield SqlValues.decimalOf(number);
                }
                yield stored instanceof Long number ? BigDecimal.valueOf(number) : stored;
            }
            default -> stored;
        };
    }

    /** Returns the written text without its offset if the column still holds its value, and otherwise that value. */
    private String ifUnedited(SqlColumn target, String written, String local) {
        if (target.source().type().valueType() == ValueType.DECIMAL && addsZeros(written, local)) {
            return written;
        }
        RowBatch cell = parsers.computeIfAbsent(target.name(), name -> parserOf(target))
                .row(written)
                .build();
        String stored = SqlValues.spell(
                SqlValues.of(cell, 0, 0, target.type()), target.source().type());
        return stored.equals(local)
                ? written.substring(
                        0,
                        written.length()
                                - SqlValues.offsetOf(cell, 0, 0, new Printer()).length())
                : local;
    }

    /** Tells the usual note, such as 7.50 for 7.5, without parsing it. */
    private static boolean addsZeros(String written, String shortest) {
        int end = written.length();
        while (end > 0 && written.charAt(end - 1) == '0' && end > shortest.length()) {
            end--;
        }
        boolean whole = shortest.indexOf('.') < 0;
        return written.startsWith(shortest)
                && (whole ? end == shortest.length() + 1 && written.charAt(end - 1) == '.' : end == shortest.length());
    }

    private RowBatchBuilder parserOf(SqlColumn target) {
        return RowBatch.builder(Group.of(table.group().name(), List.of(target.source())));
    }

    /** Returns the number of rows since the last {@link #build()}. */
    public int size() {
        return rows.size();
    }

    /** Returns roughly how many bytes those rows take. */
    public long bytes() {
        return rows.bytes();
    }

    /** Returns the rows since the last call. */
    public RowBatch build() {
        return rows.build();
    }
}
