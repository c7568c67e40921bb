package dev.espalier.files;

import dev.espalier.Location;
import dev.espalier.files.internal.table.TableHeader;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of a {@link TableFile}: a map from column names to values as XML spells them. Immutable. */
public final class TableRow extends AbstractMap<String, @Nullable String> {
    private final Location location;
    private final @Nullable String[] cells;
    private final TableHeader header;

    TableRow(TableHeader header, Location location, @Nullable String[] cells) {
        this.header = header;
        this.location = location;
        this.cells = cells;
    }

    /** Returns the row's file, and its line if the format has lines. */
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
