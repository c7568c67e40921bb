package dev.espalier.files;

import dev.espalier.EspalierException;
import dev.espalier.FolderLock;
import dev.espalier.ScratchSpace;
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
import java.util.stream.Stream;

/**
 * A folder for several kinds of document, with a {@link TableFolder} for each under the kind's name. A lone kind gets
 * the folder itself, unless that has been divided before. Its tables stay there when other kinds are appended later,
 * which get folders named {@code kind-NAME}. Immutable.
 *
 * <pre>{@code
 * KindFolders.in(TableFolder.at(Path.of("tables"))).write(kinds.list(), Flattener::of);
 * }</pre>
 */
public final class KindFolders {
    /** Names the folders of the kinds, one to a line. */
    private static final String INDEX = "espalier-kinds.txt";

    /** No group's name has a hyphen, so these folders can stand among those of a lone kind's tables. */
    private static final String LATER = "kind-";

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

    /** Returns the folder of each kind that was written here, by name. There are none if the folder has a lone kind. */
    public Map<String, TableFolder> folders() {
        Map<String, TableFolder> folders = new LinkedHashMap<>();
        Map<String, TableFolder> below = subfolders();
        if (!below.isEmpty()) {
            schemaIn(top).ifPresent(own -> folders.put(own.groups().get(0).name(), top));
        }
        folders.putAll(below);
        return folders;
    }

    private Map<String, TableFolder> subfolders() {
        Map<String, TableFolder> folders = new LinkedHashMap<>();
        for (String name : namesBelow()) {
            // Whatever the file says, nothing outside the folder is touched.
            if (name.matches("(" + LATER + ")?[\\p{L}\\p{M}\\p{N}_]+")
                    && Files.isDirectory(top.path().resolve(name))) {
                folders.put(name, top.below(name));
            }
        }
        return folders;
    }

    private List<String> namesBelow() {
        Path index = top.path().resolve(INDEX);
        try {
            if (Files.exists(index)) {
                return Files.readAllLines(index);
            }
            try (Stream<Path> entries = hasOwnTables() ? Files.list(top.path()) : Stream.empty()) {
                return entries.map(entry -> entry.getFileName().toString())
                        .filter(name -> name.startsWith(LATER) && hasTables(top.below(name)))
                        .sorted()
                        .toList();
            }
        } catch (IOException e) {
            throw EspalierException.io("read", top.path(), e);
        }
    }

    private boolean hasOwnTables() {
        return hasTables(top);
    }

    private static boolean hasTables(TableFolder folder) {
        return Files.exists(folder.path().resolve(TableFolder.SCHEMA));
    }

    /** Returns the files that earlier runs wrote, of all kinds. */
    public List<Path> writtenFiles() {
        List<Path> files = new ArrayList<>(top.writtenFiles());
        subfolders().values().forEach(folder -> files.addAll(folder.writtenFiles()));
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
        Map<String, TableFolder> stale = subfolders();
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
            stale.keySet().removeAll(reports.keySet());
            stale.values().forEach(KindFolders::remove);
            if (index != null) {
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
        folder.path().resolve(TableFolder.LOCK).toFile().delete();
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
        Map<DocumentKind, TableFolder> targets = hasOwnTables() || !isDividedFor(kinds)
                ? targetsOf(kinds)
                : FolderLock.holding(top.path(), TableFolder.LOCK, () -> {
                    Map<DocumentKind, TableFolder> chosen = targetsOf(kinds);
                    Set<String> names = new TreeSet<>(subfolders().keySet());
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

    /** Returns the folder that each kind would be appended to: the one that has its tables, or else a new one. */
    public Map<DocumentKind, TableFolder> targetsOf(List<DocumentKind> kinds) {
        Map<DocumentKind, TableFolder> targets = new LinkedHashMap<>();
        if (!hasOwnTables() && !isDividedFor(kinds)) {
            kinds.forEach(kind -> targets.put(kind, top));
            return targets;
        }
        if (!Files.exists(top.path().resolve(FolderLedger.NAME))
                && top.writtenFiles().stream().anyMatch(file -> !file.endsWith(INDEX))) {
            throw FolderStore.writtenInOneRun(top.path());
        }
        List<HierarchicalSchema> arriving =
                kinds.stream().map(DocumentKind::schema).toList();
        Map<HierarchicalSchema, TableFolder> stored = new LinkedHashMap<>();
        Stream.concat(Stream.of(top), subfolders().values().stream())
                .forEach(folder -> schemaIn(folder).ifPresent(schema -> stored.put(schema, folder)));
        TableFolder model = stored.values().stream().findFirst().orElse(top);
        String lead = hasOwnTables() ? LATER : "";
        for (DocumentKind kind : kinds) {
            targets.put(
                    kind,
                    TableNames.predecessorOf(kind.schema(), stored.keySet(), arriving)
                            .map(stored::remove)
                            .orElseGet(() ->
                                    unused(lead + kind.name(), targets.values()).inFormatOf(model)));
        }
        return targets;
    }

    private TableFolder unused(String name, Collection<TableFolder> chosen) {
        TableFolder folder = top.below(name);
        for (int number = 2;
                hasTables(folder)
                        || chosen.stream().map(TableFolder::path).toList().contains(folder.path());
                number++) {
            folder = top.below(name + "_" + number);
        }
        return folder;
    }

    private static Optional<HierarchicalSchema> schemaIn(TableFolder folder) {
        return hasTables(folder) ? Optional.of(folder.schema()) : Optional.empty();
    }
}
