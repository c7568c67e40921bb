package dev.espalier.files;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.files.internal.parquet.ParquetFiles;
import dev.espalier.files.internal.parquet.ParquetInput;
import dev.espalier.ledger.DecimalDigits;
import dev.espalier.parse.report.Reject;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowSink;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.sql.SqlTable;
import dev.espalier.sql.SqlType;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part files of a growing folder, as one append changes them. Each run has a file for each group with rows, named
 * after its first source ordinal. Readers take the columns of a table from any one of its files, so when those change,
 * all of its files are written again.
 */
final class PartFiles implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("([^/]+)/(.*/|)part-(\\d{10})\\.\\w+");

    /** The files of one run, by their group's name. */
    private record Run(int firstOrdinal, String partition, Map<String, Part> parts) {}

    private final OutputFolder folder;
    private final TableFormat format;
    private final TableOptions options;
    private final HierarchicalSchema schema;
    private final NavigableMap<Integer, Run> runs = new TreeMap<>();

    /** The names of the groups that got a new file. */
    private final Set<String> written = new HashSet<>();

    private @Nullable FolderSink sink;
    private @Nullable Run newRun;

    /** @param schema the one that the files must have in the end */
    PartFiles(
            OutputFolder folder,
            Map<String, FileList.Count> files,
            TableFormat format,
            TableOptions options,
            HierarchicalSchema schema) {
        this.folder = folder;
        this.format = format;
        this.options = options;
        this.schema = schema;
        files.forEach((name, rows) -> {
            Matcher part = NAME.matcher(name);
            if (part.matches()) {
                runs.computeIfAbsent(
                                Integer.valueOf(part.group(3)), first -> new Run(first, part.group(2), new HashMap<>()))
                        .parts()
                        .put(part.group(1), Part.of(folder.target(name), folder.target(name), rows));
            }
        });
    }

    /** Spark refuses a whole Parquet table that has a {@code TIME} column, so times of day are text. */
    private static SqlTable typesOf(Group group) {
        return ParquetFiles.tableOf(group)
                .retyped(type -> type.name().equals("TIME") ? new SqlType("VARCHAR", type.size(), type.scale()) : type);
    }

    private String nameOf(Run run, String group) {
        return String.format(
                Locale.ROOT, "%s/%spart-%010d%s", group, run.partition(), run.firstOrdinal(), format.extension());
    }

    private RowSource rowsOf(Run run) {
        Map<String, List<Part>> parts = new HashMap<>();
        run.parts().forEach((group, part) -> parts.put(group, List.of(part)));
        return new FolderRows(parts, options);
    }

    /** Returns the sink for the new sources. Their decimals start in the types that the folder has. */
    RowSink startRun(int firstOrdinal, String partition) {
        newRun = new Run(firstOrdinal, partition, new HashMap<>());
        return open(
                newRun,
                group -> partsOf(group)
                        .findFirst()
                        .map(part -> tableIn(part, group))
                        .orElseGet(() -> typesOf(group)));
    }

    void finishRun() {
        Run run = requireNonNull(newRun);
        finish(run, List.of());
        runs.put(run.firstOrdinal(), run);
    }

    private RowSink open(Run run, Function<Group, SqlTable> types) {
        sink = new FolderSink(
                folder,
                format.output(folder.workingFolder(), options, schema.groups(), types),
                group -> nameOf(run, group.name()),
                null);
        return sink;
    }

    /** Puts what the sink got in the place of some of a run's files. */
    private void finish(Run run, Collection<String> replacedGroups) {
        for (String group : replacedGroups) {
            run.parts().remove(group);
            folder.remove(nameOf(run, group));
        }
        Map<String, Part> parts = requireNonNull(sink).draft();
        run.parts().putAll(parts);
        written.addAll(parts.keySet());
    }

    /** Passes all rows but the rejects through a migration, run by run, so that each stays in its partition. */
    void migrate(BiConsumer<RowSource, RowSink> migration) {
        for (Run run : runs.values()) {
            migration.accept(rowsOf(run), open(run, PartFiles::typesOf));
            finish(
                    run,
                    run.parts().keySet().stream()
                            .filter(group -> !group.equals(Reject.GROUP.name()))
                            .toList());
        }
    }

    /** Gives the files of an earlier schema the columns that were added or widened. */
    void widen(HierarchicalSchema earlier) {
        List<Group> changed = schema.groups().stream()
                .filter(group -> earlier.findGroup(group.name())
                        .filter(old -> !haveSameColumns(old, group))
                        .isPresent())
                .toList();
        runs.values().forEach(run -> copy(run, changed, PartFiles::typesOf, UnaryOperator.identity()));
    }

    private boolean haveSameColumns(Group old, Group now) {
        return old.equals(now)
                || switch (format) {
                    case PARQUET -> ParquetFiles.haveSameColumns(old, now);
                    case CSV -> namesOf(old).equals(namesOf(now));
                    // Its rows name their members, and leave out the nulls.
                    default -> true;
                };
    }

    private static List<String> namesOf(Group group) {
        return group.columns().stream().map(Column::name).toList();
    }

    /** Deletes the rows of the sources with these ordinals. */
    void removeSources(Set<Integer> ordinals) {
        for (int first :
                ordinals.stream().map(runs::floorKey).filter(Objects::nonNull).collect(Collectors.toSet())) {
            copy(requireNonNull(runs.get(first)), schema.groups(), PartFiles::typesOf, batch -> {
                RowBatchBuilder kept = RowBatch.builder(batch.group());
                batch.stream()
                        .filter(row -> !ordinals.contains((int) (row.id() >> Integer.SIZE)))
                        .forEach(kept::copyOf);
                return kept.build();
            });
        }
    }

    /** Gives all Parquet files of a group the same types, where the decimals of one have needed more digits. */
    void unifyDecimals() {
        for (Group group : schema.groups()) {
            if (format != TableFormat.PARQUET || !written.contains(group.name()) || !typesDiffer(group)) {
                continue;
            }
            DecimalDigits digits = new DecimalDigits(ParquetFiles.MOST_DIGITS);
            runs.values().forEach(run -> read(rowsOf(run), group, digits::accept));
            SqlTable common = ParquetFiles.fitted(typesOf(group), digits);
            for (Run run : runs.values()) {
                Part part = run.parts().get(group.name());
                if (part != null && !tableIn(part, group).columns().equals(common.columns())) {
                    copy(run, List.of(group), same -> common, UnaryOperator.identity());
                }
            }
        }
    }

    /** The files that were there agree with one another, so one stands for them all. */
    private boolean typesDiffer(Group group) {
        return Stream.concat(
                                partsOf(group).filter(part -> !part.isDraft()).limit(1),
                                partsOf(group).filter(Part::isDraft))
                        .map(part -> tableIn(part, group).columns())
                        .distinct()
                        .count()
                > 1;
    }

    /** Returns a group's files, the latest first. */
    private Stream<Part> partsOf(Group group) {
        return runs.descendingMap().values().stream()
                .flatMap(run -> Stream.ofNullable(run.parts().get(group.name())));
    }

    private SqlTable tableIn(Part part, Group group) {
        SqlTable usual = typesOf(group);
        if (usual.columns().stream().noneMatch(column -> column.type().isDecimal())) {
            return usual;
        }
        try (ParquetInput file = new ParquetInput(part.source(), options.readLimits())) {
            return file.withStoredDecimals(usual);
        }
    }

    /** Writes a run's files of some groups again. */
    private void copy(Run run, List<Group> groups, Function<Group, SqlTable> types, UnaryOperator<RowBatch> change) {
        List<Group> filled = groups.stream()
                .filter(group -> run.parts().containsKey(group.name()))
                .toList();
        if (filled.isEmpty()) {
            return;
        }
        RowSource rows = rowsOf(run);
        RowSink out = open(run, types);
        for (Group group : filled) {
            read(
                    rows,
                    group,
                    batch -> Optional.of(change.apply(batch))
                            .filter(kept -> kept.size() > 0)
                            .ifPresent(out::accept));
        }
        finish(run, filled.stream().map(Group::name).toList());
    }

    private static void read(RowSource rows, Group group, Consumer<RowBatch> action) {
        try (RowSource.Cursor cursor = rows.open(group)) {
            for (RowBatch batch; (batch = cursor.next()) != null; ) {
                action.accept(batch);
            }
        }
    }

    /** Ends any writing, and deletes what was not committed. */
    @Override
    public void close() {
        if (sink != null) {
            sink.close();
        }
    }
}
