package dev.espalier.files;

import dev.espalier.EspalierException;
import dev.espalier.ScratchSpace;
import dev.espalier.Setting;
import dev.espalier.ledger.LoadOptions;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.DocumentKind;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.TableNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A folder for several kinds of document, with a {@link TableFolder} for each under the kind's name. A lone kind gets
 * the folder itself, unless that has been divided before. Immutable.
 *
 * <pre>{@code
 * KindFolders.in(TableFolder.at(Path.of("tables"))).write(kinds.list(), Flattener::of);
 * }</pre>
 */
public final class KindFolders {
    /** Names the folders of the kinds, one to a line. */
    private static final String INDEX = "espalier-kinds.txt";

    private final TableFolder top;
    private final boolean alwaysDivided;

    private KindFolders(TableFolder top, boolean alwaysDivided) {
        this.top = top;
        this.alwaysDivided = alwaysDivided;
    }

    /** Returns the folders in another, whose format and options they share. */
    public static KindFolders in(TableFolder top) {
        return new KindFolders(top, false);
    }

    /** Chooses whether even a lone kind gets a folder of its own, so that paths do not depend on what has arrived. */
    public KindFolders alwaysDivided(boolean divided) {
        return new KindFolders(top, divided);
    }

    /** Returns the folder of each kind that was written here, by name. There are none if the folder is not divided. */
    public Map<String, TableFolder> folders() {
        Map<String, TableFolder> folders = new LinkedHashMap<>();
        Path index = top.path().resolve(INDEX);
        try {
            for (String name : Files.exists(index) ? Files.readAllLines(index) : List.<String>of()) {
                // Whatever the file says, nothing outside the folder is touched.
                if (name.matches("[\\p{L}\\p{M}\\p{N}_]+")
                        && Files.isDirectory(top.path().resolve(name))) {
                    folders.put(name, top.below(name));
                }
            }
        } catch (IOException e) {
            throw EspalierException.io("read", index, e);
        }
        return folders;
    }

    /** Returns the files that earlier runs wrote, of all kinds. */
    public List<Path> writtenFiles() {
        List<Path> files = new ArrayList<>(top.writtenFiles());
        folders().values().forEach(folder -> files.addAll(folder.writtenFiles()));
        return files;
    }

    private boolean isDividedFor(List<DocumentKind> kinds) {
        return alwaysDivided || kinds.size() > 1 || Files.exists(top.path().resolve(INDEX));
    }

    /**
     * Flattens each kind into its folder, and returns the reports by kind. No file appears until every document has
     * been read. Overwriting also removes the kinds of an earlier run that this one does not have.
     */
    public Map<String, Report> write(List<DocumentKind> kinds, Function<HierarchicalSchema, Flattener> flatteners) {
        Map<String, Report> reports = new LinkedHashMap<>();
        Map<String, TableFolder> stale = folders();
        boolean divided = isDividedFor(kinds);
        try (ScratchSpace open = ScratchSpace.in(top.path())) {
            OutputFolder index = divided ? top.output() : null;
            if (index != null) {
                open.closing(index::close);
            }
            List<FolderSink> sinks = new ArrayList<>();
            for (DocumentKind kind : kinds) {
                Flattener flattener = flatteners.apply(kind.schema());
                TableFolder folder = divided ? top.below(kind.name()) : top;
                // Documents can be built from a schema's groups, but not from one wide table.
                FolderSink sink = flattener.groups().containsAll(kind.schema().groups())
                        ? folder.sink(kind.schema(), flattener.groups())
                        : folder.sink(flattener.groups());
                open.closing(sink::close);
                sinks.add(sink);
                reports.put(kind.name(), flattener.flatten(kind.documents(), sink));
            }
            if (kinds.isEmpty() && !divided) {
                try (FolderSink nothing = top.sink(List.of())) {
                    nothing.finish();
                }
            }
            sinks.forEach(FolderSink::finish);
            if (index != null) {
                stale.keySet().removeAll(reports.keySet());
                stale.values().forEach(KindFolders::remove);
                commit(index, reports.keySet());
            }
        }
        return reports;
    }

    private static void remove(TableFolder folder) {
        try (OutputFolder nothing = folder.output()) {
            nothing.commit();
        }
        folder.path().resolve(FileList.NAME).toFile().delete();
        folder.path().toFile().delete(); // Only an empty folder goes.
    }

    private void commit(OutputFolder index, Collection<String> names) {
        try {
            Files.write(index.draft(INDEX), new TreeSet<>(names));
        } catch (IOException e) {
            throw EspalierException.io("write", top.path().resolve(INDEX), e);
        }
        index.commit();
    }

    /**
     * {@linkplain TableFolder#append Appends} each kind to its folder, and returns the reports by kind. Each kind is all
     * or nothing, and running again after a failure adds just what is missing.
     */
    public Map<String, AppendReport> append(
            List<DocumentKind> kinds, Function<HierarchicalSchema, Flattener> flatteners, LoadOptions options) {
        Map<DocumentKind, TableFolder> targets = !isDividedFor(kinds)
                ? targetsOf(kinds)
                : FolderLock.holding(top.path(), () -> {
                    Map<DocumentKind, TableFolder> chosen = targetsOf(kinds);
                    Set<String> names = new TreeSet<>(folders().keySet());
                    chosen.values()
                            .forEach(folder ->
                                    names.add(folder.path().getFileName().toString()));
                    try (OutputFolder index = top.overwrite(true).output()) {
                        commit(index, names);
                    }
                    return chosen;
                });
        Map<String, AppendReport> reports = new LinkedHashMap<>();
        targets.forEach((kind, folder) ->
                reports.put(kind.name(), folder.append(flatteners.apply(kind.schema()), kind.documents(), options)));
        return reports;
    }

    /**
     * Returns the folder that each kind would be appended to: the one that has its tables, or else a new one.
     *
     * @throws EspalierException if the folder is not divided, and holds another kind's tables
     */
    public Map<DocumentKind, TableFolder> targetsOf(List<DocumentKind> kinds) {
        Map<DocumentKind, TableFolder> targets = new LinkedHashMap<>();
        List<HierarchicalSchema> arriving =
                kinds.stream().map(DocumentKind::schema).toList();
        if (!isDividedFor(kinds)) {
            kinds.forEach(kind -> targets.put(kind, top));
            schemaIn(top)
                    .filter(own -> arriving.stream()
                            .anyMatch(schema -> !schema.root().equals(own.root())
                                    && TableNames.predecessorOf(schema, List.of(own), List.of())
                                            .isEmpty()))
                    .ifPresent(own -> refuseOtherKinds());
            return targets;
        }
        if (top.writtenFiles().stream().anyMatch(file -> !file.endsWith(INDEX))) {
            refuseOtherKinds();
        }
        Map<HierarchicalSchema, TableFolder> stored = new LinkedHashMap<>();
        folders().values().forEach(folder -> schemaIn(folder).ifPresent(schema -> stored.put(schema, folder)));
        for (DocumentKind kind : kinds) {
            targets.put(
                    kind,
                    TableNames.predecessorOf(kind.schema(), stored.keySet(), arriving)
                            .map(stored::remove)
                            .orElseGet(() -> unused(kind.name(), targets.values())));
        }
        return targets;
    }

    private TableFolder unused(String name, Collection<TableFolder> chosen) {
        TableFolder folder = top.below(name);
        for (int number = 2;
                schemaIn(folder).isPresent()
                        || chosen.stream().map(TableFolder::path).toList().contains(folder.path());
                number++) {
            folder = top.below(name + "_" + number);
        }
        return folder;
    }

    private static Optional<HierarchicalSchema> schemaIn(TableFolder folder) {
        return Files.exists(folder.path().resolve(TableFolder.SCHEMA))
                ? Optional.of(folder.schema())
                : Optional.empty();
    }

    private void refuseOtherKinds() {
        throw new EspalierException(
                top.path() + " holds the tables of one kind of document, and has no room for others."
                        + " Pick that kind" + Setting.ROOT.hint() + ". Or start another folder that expects several"
                        + Setting.ALL_KINDS.hint() + ".");
    }
}
