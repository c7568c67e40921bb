package dev.espalier.cli;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row of a CSV file, as a map from column names. */
final class CsvRow extends AbstractMap<String, @Nullable String> {
    final long line;
    final @Nullable String[] cells;
    private final CsvHeader header;

    CsvRow(CsvHeader header, long line, @Nullable String[] cells) {
        this.header = header;
        this.line = line;
        this.cells = cells;
    }

    /** Reads the rest of a file. */
    static List<CsvRow> readAll(CsvInput input) {
        List<CsvRow> rows = new ArrayList<>();
        for (@Nullable String[] cells = input.next(); cells != null; cells = input.next()) {
            rows.add(new CsvRow(input.header(), input.line(), cells));
        }
        return rows;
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
