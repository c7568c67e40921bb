package dev.espalier.build.internal.rows;

import dev.espalier.DataException;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.cells.Spelling;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collection;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column of Java objects, which are spelled as XML Schema spells them. */
abstract class ObjectValues implements ColumnValues {
    private final InputTable table;
    private final String name;
    private final Announced announced = new Announced();
    private @Nullable Object[] ahead = {};
    private @Nullable Printer printer;

    ObjectValues(InputTable table, String name) {
        this.table = table;
        this.name = name;
    }

    abstract @Nullable Object read(int row);

    @Override
    public void prefetch(int[] rows, int from, int to) {
        // A loop for each link from row to characters, so that no load waits for the one before.
        table.prefetch(rows, from, to);
        ahead = new Object[to - from];
        for (int i = from; i < to; i++) {
            ahead[i - from] = read(rows[i]);
        }
        int sum = 0;
        for (int i = 0; i < to - from; i++) {
            sum += ahead[i] instanceof String text && !text.isEmpty() ? text.charAt(0) : 0;
        }
        table.touched += sum;
        announced.set(rows, from, to);
    }

    @Override
    public final @Nullable Object get(int row) {
        int position = announced.positionOf(row);
        Object value = position >= 0 ? ahead[position] : read(row);
        if (value instanceof Optional<?> optional) {
            value = optional.orElse(null);
        }
        if (value instanceof Date date) {
            return modern(date);
        }
        return value instanceof GregorianCalendar calendar ? calendar.toZonedDateTime() : value;
    }

    // Rows from JDBC hold java.sql's subclasses, which stand for local values. That module need not be present.
    @SuppressWarnings("JavaUtilDate") // Callers' rows hold them.
    private static Object modern(Date date) {
        for (Class<?> type = date.getClass(); type != Date.class; type = type.getSuperclass()) {
            switch (type.getName()) {
                case "java.sql.Timestamp" -> {
                    return LocalDateTime.parse(date.toString().replace(' ', 'T'));
                }
                case "java.sql.Date" -> {
                    return LocalDate.parse(date.toString());
                }
                case "java.sql.Time" -> {
                    return LocalTime.parse(date.toString());
                }
                default -> {}
            }
        }
        return date.toInstant();
    }

    @Override
    public final @Nullable CharSequence text(int row) {
        Object value = get(row);
        if (value == null || value instanceof String) {
            return (String) value;
        }
        if (value instanceof Integer || value instanceof Long || value instanceof BigDecimal) {
            printer = printer == null ? new Printer() : printer;
            return value instanceof BigDecimal decimal
                    ? printer.print(decimal)
                    : printer.print(((Number) value).longValue());
        }
        if (!(value instanceof Number) && isStructure(value)) {
            throw fault(
                    row,
                    "The value is a " + value.getClass().getSimpleName() + ", which has no spelling as text. Join its"
                            + " items as rows, write it with Fragment.object, or give it a format.");
        }
        return Spelling.of(value);
    }

    private static boolean isStructure(Object value) {
        return value instanceof Collection
                || value instanceof Map
                || (value.getClass().isArray() && !(value instanceof byte[]));
    }

    @Override
    public final DataException fault(int row, String reason) {
        return table.fault(row, name, reason);
    }
}
