package dev.espalier.parse;

import dev.espalier.Source;
import dev.espalier.rows.RowGroup;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of a flattener with one group, as text. */
final class Tables {
    private Tables() {}

    static List<List<String>> of(Flattener flattener, String document) {
        return of(flattener
                .flatten(Source.ofString(document))
                .group(flattener.groups().get(0).name()));
    }

    static List<List<String>> of(RowGroup rows) {
        return rows.stream()
                .map(row -> IntStream.range(0, rows.group().columns().size())
                        .mapToObj(column -> row.batch().getString(row.index(), column))
                        .toList())
                .toList();
    }

    /** Returns each row as its cells between commas. */
    static List<String> lines(Flattener flattener, String document) {
        return of(flattener, document).stream()
                .map(cells -> String.join(",", cells))
                .toList();
    }
}
