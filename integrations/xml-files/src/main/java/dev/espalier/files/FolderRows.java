package dev.espalier.files;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.files.internal.table.TableInput;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CSV files that {@code flatten} wrote, as people may have edited and saved them again. */
final class FolderRows implements RowSource {
    /** What the batches of all groups may take together. */
    private static final long BATCHES_BYTES = 16 << 20;

    private static final long LARGEST_BATCH = 256 << 10;

    private final Function<Source, TableInput> opener;
    private final Map<String, Path> files = new HashMap<>();

    FolderRows(Path folder, HierarchicalSchema schema, Function<Source, TableInput> opener, Consumer<String> warnings) {
        this.opener = opener;
        Map<String, String> groups = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        schema.groups().forEach(group -> groups.put(group.name() + TableFormat.CSV.extension(), group.name()));
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path file : entries.sorted().toList()) {
                take(file, groups, warnings);
            }
        } catch (IOException e) {
            throw EspalierException.io("read", folder, e);
        }
    }

    private void take(Path file, Map<String, String> groups, Consumer<String> warnings) {
        String name = file.getFileName().toString();
        String group = groups.get(name);
        String asCsv = name.replaceFirst("(?i)\\.(csv\\.\\w+|jsonl|parquet|xlsx|xls|ods|tsv|txt)$", ".csv");
        if (group != null && files.put(group, file) != null) {
            throw new EspalierException(
                    "Two files hold the rows of \"" + group + "\", one of them " + file + ". Remove one.");
        } else if (group == null && groups.containsKey(asCsv) && !Files.exists(file.resolveSibling(asCsv))) {
            throw new EspalierException(file + " holds rows of the document, but build reads only CSV. Flatten"
                    + " again with --to csv, or save the rows of each group as CSV under its name, such as " + asCsv
                    + ".");
        } else if (group == null && name.toLowerCase(Locale.ROOT).endsWith(".csv") && !name.startsWith(".")) {
            warnings.accept(file + " is the file of no group, so its rows are not in the document.");
        }
    }

    @Override
    public Cursor open(Group group) {
        return open(group, column -> true);
    }

    @Override
    public Cursor openKeys(Group group) {
        return open(group, Column::isGenerated);
    }

    private Cursor open(Group group, Predicate<Column> wanted) {
        Path file = files.get(group.name());
        if (file == null) {
            return Cursor.of(List.of());
        }
        TableInput input = opener.apply(Source.of(file));
        try {
            return new FileCursor(group, input, wanted, Math.min(LARGEST_BATCH, BATCHES_BYTES / files.size()));
        } catch (EspalierException e) {
            input.close();
            throw e;
        }
    }

    // Lines are not kept for rows, so the one in an error is looked up again.
    @Override
    public String describe(Group group, long row) {
        try (TableInput input = opener.apply(Source.of(requireNonNull(files.get(group.name()))))) {
            for (long i = 0; i < row; i++) {
                input.next();
            }
            return input.location().toString();
        }
    }

    private static final class FileCursor implements Cursor {
        private static final int UNKNOWN = -1;
        private static final int UNWANTED = -2;

        private final Group group;
        private final TableInput input;
        private final RowBatchBuilder rows;
        private final long batchBytes;

        /** For each of the file's columns, the group's. */
        private final int[] columns;

        FileCursor(Group group, TableInput input, Predicate<Column> wanted, long batchBytes) {
            this.group = group;
            this.input = input;
            this.rows = RowBatch.builder(group);
            this.batchBytes = batchBytes;
            this.columns = new int[input.header().names().size()];
            Arrays.fill(columns, UNKNOWN);
            // A name that is spelled exactly is never also a loose spelling of another column.
            Set<String> exact = group.columns().stream().map(Column::name).collect(Collectors.toSet());
            for (int column = 0; column < group.columns().size(); column++) {
                String name = group.columns().get(column).name();
                int field = input.header().find(name);
                String found = field < 0 ? null : input.header().names().get(field);
                if (found != null && (found.equals(name) || !exact.contains(found))) {
                    columns[field] = wanted.test(group.columns().get(column)) ? column : UNWANTED;
                }
            }
            if (Arrays.stream(columns).allMatch(column -> column == UNKNOWN)) {
                input.header().indexOf(group.columns().get(0).name());
            }
        }

        @Override
        public @Nullable RowBatch next() {
            for (@Nullable String[] cells;
                    (rows.size() == 0 || rows.bytes() < batchBytes) && (cells = input.next()) != null; ) {
                rows.row();
                for (int field = 0; field < cells.length; field++) {
                    String cell = cells[field];
                    if (cell != null && columns[field] != UNWANTED) {
                        set(field, cell);
                    }
                }
            }
            return rows.size() == 0 ? null : rows.build();
        }

        private void set(int field, String cell) {
            int column = columns[field];
            if (column == UNKNOWN) {
                requireBlank(field, cell);
            } else if (!cell.isBlank() || takesBlank(group.columns().get(column))) {
                try {
                    rows.set(column, cell);
                } catch (DataException e) {
                    throw new DataException(input.location(), e.reason());
                }
            }
        }

        private static boolean takesBlank(Column column) {
            ValueType type = column.type().valueType();
            return !column.isGenerated() && (type == ValueType.STRING || type == ValueType.BINARY);
        }

        private void requireBlank(int field, String cell) {
            if (!cell.isBlank()) {
                throw new DataException(
                        input.location(),
                        "The group \"" + group.name() + "\" has no column \""
                                + input.header().names().get(field)
                                + "\", so its value would be lost. Correct the header, or delete the column.");
            }
        }

        @Override
        public void close() {
            input.close();
        }
    }
}
