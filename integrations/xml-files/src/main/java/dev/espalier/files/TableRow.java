package dev.espalier.files;

import dev.espalier.Location;
import dev.espalier.files.internal.table.RowValues;
import dev.espalier.files.internal.table.TableHeader;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.AbstractMap;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of a {@link TableFile}: a map from column names to values as XML spells them. Immutable. */
public final class TableRow extends AbstractMap<String, @Nullable String> {
    /** A column with so many digits after the point has them to hold any number, so its zeros mean nothing. */
    private static final int UNCHOSEN_SCALE = 9;

    private final Location location;
    private final @Nullable String[] cells;
    private final TableHeader header;

    TableRow(TableHeader header, Location location, RowValues values) {
        this.header = header;
        this.location = location;
        this.cells = new String[header.names().size()];
        for (int i = 0; i < values.size(); i++) {
            cells[values.column(i)] = spell(values.value(i));
        }
    }

    private static String spell(Object value) {
        if (value instanceof BigDecimal number) {
            return (number.scale() >= UNCHOSEN_SCALE ? number.stripTrailingZeros() : number).toPlainString();
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_TIME.format(time);
        }
        if (value instanceof LocalDateTime || value instanceof OffsetDateTime) {
            return DateTimeFormatter.ISO_DATE_TIME.format((java.time.temporal.Temporal) value);
        }
        return value instanceof Number ? value.toString().replace("Infinity", "INF") : value.toString();
    }

    /** Returns the row's file, and its line, or in Parquet its number. */
    public Location location() {
        return location;
    }

    @Override
    public boolean containsKey(Object name) {
        return header.find(name.toString()) >= 0;
    }

    @Override
    public @Nullable String get(Object name) {
        int index = header.find(name.toString());
        return index < 0 ? null : cells[index];
    }

    @Override
    public Set<Entry<String, @Nullable String>> entrySet() {
        Map<String, @Nullable String> all = new LinkedHashMap<>();
        header.names().forEach(name -> all.put(name, get(name)));
        return all.entrySet();
    }
}
