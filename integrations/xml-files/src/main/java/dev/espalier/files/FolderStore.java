package dev.espalier.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.ledger.Fingerprint;
import dev.espalier.ledger.LoadOptions;
import dev.espalier.ledger.LoadOutcome;
import dev.espalier.ledger.LoadPlan;
import dev.espalier.ledger.LoadedSource;
import dev.espalier.ledger.TableStore;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder that grows, for the time of one append. What to load and how tables evolve is for the {@link LoadPlan}. */
final class FolderStore implements TableStore {
    private final Path path;
    private final Partition partition;
    private final Map<String, FileList.Count> files;
    private final @Nullable HierarchicalSchema stored;
    private final TableOptions options;
    private FolderLedger ledger;
    private int firstOrdinal;
    private @Nullable PartFiles parts;

    FolderStore(Path path, @Nullable TableFormat format, TableOptions options, Partition partition) {
        this.path = path;
        this.partition = partition;
        try {
            if (Files.isDirectory(path)) {
                OutputFolder.completeCommits(path);
            }
            files = FileList.read(path);
        } catch (IOException e) {
            throw EspalierException.io("read", path, e);
        }
        String partitions = String.join(",", partition.names());
        if (format == TableFormat.XLSX) {
            throw new EspalierException("A workbook cannot be appended to. Choose CSV, JSON Lines or Parquet.");
        } else if (files.containsKey(FolderLedger.NAME)) {
            ledger = FolderLedger.read(path.resolve(FolderLedger.NAME));
            stored = HierarchicalSchema.load(path.resolve(TableFolder.SCHEMA));
            requireSame("format", ledger.format(), format);
            requireSame("separator", ledger.separator(), options.separator());
            requireSame("partitions", ledger.partitions(), partitions);
        } else if (Files.exists(path.resolve(FolderLedger.NAME))) {
            throw new EspalierException(
                    path + " was copied without its hidden file " + FileList.NAME + ". Restore that.");
        } else if (files.keySet().stream().anyMatch(name -> Files.exists(path.resolve(name)))) {
            throw writtenInOneRun(path);
        } else {
            files.clear();
            stored = null;
            ledger = new FolderLedger(
                    format == null ? TableFormat.CSV : format, options.separatorToWrite(), partitions, 0, List.of());
        }
        this.options = new TableOptions(ledger.separator(), UTF_8, options.readLimits());
    }

    static EspalierException writtenInOneRun(Path path) {
        return new EspalierException(path + " was written in one run, and so has no record of its sources."
                + " Append them to a new folder, and later ones there too.");
    }

    private void requireSame(String what, Object has, @Nullable Object given) {
        if (given != null && !given.equals(has)) {
            throw new EspalierException(path + " has the " + what + " '" + has + "', and this run has '" + given
                    + "'. All runs into one folder must agree, so that it reads as one table.");
        }
    }

    LoadPlan plan(Flattener flattener, List<Source> sources, LoadOptions load) {
        LoadPlan plan = LoadPlan.of(this, flattener, sources, load);
        partition.requireNoColumnOf(plan.groups());
        return plan;
    }

    AppendReport append(OutputFolder output, Flattener flattener, List<Source> sources, LoadOptions load) {
        LoadPlan plan = plan(flattener, sources, load);
        HierarchicalSchema schema = plan.schema().orElseThrow();
        if (stored != null) {
            output.keepEarlierFiles();
        }
        try (PartFiles changed = new PartFiles(output, files, ledger.format(), options, schema)) {
            parts = changed;
            LoadOutcome outcome = plan.run(this);
            schema.save(output.draft(TableFolder.SCHEMA));
            ledger.write(output.draft(FolderLedger.NAME));
            output.commit();
            return new AppendReport(outcome.flattened(), plan.alreadyLoaded(), outcome.replaced(), plan.changes());
        }
    }

    private PartFiles parts() {
        return requireNonNull(parts);
    }

    @Override
    public Optional<HierarchicalSchema> schema() {
        return Optional.ofNullable(stored);
    }

    @Override
    public List<LoadedSource> find(List<Fingerprint> sources) {
        return ledger.sources();
    }

    @Override
    public void prepare(LoadPlan plan) {
        if (plan.rewritesRows()) {
            parts().migrate(plan::migrate);
        } else if (stored != null) {
            parts().widen(stored);
        }
    }

    @Override
    public int reserve(int count) {
        firstOrdinal = ledger.nextOrdinal();
        ledger = ledger.with(Math.addExact(firstOrdinal, count), ledger.sources());
        return firstOrdinal;
    }

    @Override
    public RowSink sink() {
        return parts().startRun(firstOrdinal, partition.path());
    }

    @Override
    public void record(List<LoadedSource> added, List<LoadedSource> replaced) {
        Set<Integer> gone = replaced.stream().map(LoadedSource::ordinal).collect(Collectors.toSet());
        parts().finishRun();
        parts().removeSources(gone);
        parts().unifyDecimals();
        ledger = ledger.with(
                ledger.nextOrdinal(),
                Stream.concat(ledger.sources().stream().filter(line -> !gone.contains(line.ordinal())), added.stream())
                        .toList());
    }
}
