package dev.espalier.files;

import dev.espalier.EspalierException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder that gets all the files of a run or none. They are drafted in a hidden folder inside it and moved into
 * place at the end, the schema last. A hidden list says which files are ours, and only those are ever replaced.
 */
public final class OutputFolder implements AutoCloseable {
    static final String SCHEMA = "espalier-schema.json";

    private static final String OUR_FILES = ".espalier-files";
    private static final String OUR_FILES_HEADER = "# The files that espalier wrote here, and may replace. Version 1.";
    private static final String DRAFTS = ".espalier-drafts-";
    private static final Pattern DRAFTS_OF_A_PROCESS = Pattern.compile(Pattern.quote(DRAFTS) + "(\\d{1,18})-.*");

    private final Path folder;
    private final boolean overwrite;
    private final boolean existed;
    private final Path drafts;
    private final Set<String> earlier;
    private final Map<String, Path> drafted = new LinkedHashMap<>();
    private final Thread onKill = new Thread(this::discard);
    private boolean discarded;

    /** Starts a run into a folder, which is made if need be. */
    public static OutputFolder open(Path folder, boolean overwrite) {
        return new OutputFolder(folder, overwrite);
    }

    private OutputFolder(Path folder, boolean overwrite) {
        this.folder = folder;
        this.overwrite = overwrite;
        this.existed = Files.exists(folder);
        try {
            if (existed && !Files.isDirectory(folder)) {
                throw new IOException("it is a file; name a folder");
            }
            earlier = earlierFiles();
            Files.createDirectories(existed ? folder.toRealPath() : folder);
            removeDraftsOfDeadRuns();
            drafts = Files.createTempDirectory(
                    folder, DRAFTS + ProcessHandle.current().pid() + "-");
        } catch (IOException e) {
            throw EspalierException.io("write", folder, e);
        }
        Runtime.getRuntime().addShutdownHook(onKill);
    }

    private Set<String> earlierFiles() throws IOException {
        Set<String> names = writtenIn(folder);
        if (!names.isEmpty() && !overwrite) {
            throw new EspalierException(folder
                    + " holds the output of an earlier run. Add --overwrite to replace it, or name another folder.");
        }
        return names;
    }

    /** Returns the names of the files that earlier runs wrote. */
    static Set<String> writtenIn(Path folder) throws IOException {
        Set<String> names = new HashSet<>();
        if (Files.exists(folder.resolve(OUR_FILES))) {
            // Whatever the list says, nothing outside this folder is touched.
            Files.readAllLines(folder.resolve(OUR_FILES)).stream()
                    .filter(name -> name.matches("[^#./\\\\:][^/\\\\:\\x00]*"))
                    .forEach(names::add);
            names.removeIf(name -> !Files.isRegularFile(folder.resolve(name)));
        }
        return names;
    }

    private void removeDraftsOfDeadRuns() throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                Matcher owner = DRAFTS_OF_A_PROCESS.matcher(entry.getFileName().toString());
                if (owner.matches()
                        && ProcessHandle.of(Long.parseLong(owner.group(1))).isEmpty()) {
                    deleteTree(entry);
                }
            }
        }
    }

    /** Fails if a file of this name is there that we did not write. */
    void requireFree(String name) {
        if (!earlier.contains(name) && Files.exists(target(name), LinkOption.NOFOLLOW_LINKS)) {
            throw new EspalierException(
                    target(name) + " is in the way, and is not replaced because espalier did not write it."
                            + " Move it, or name another folder.");
        }
    }

    Path target(String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            throw new EspalierException(
                    null, "The file name " + name + " needs a UTF-8 locale. Set LC_ALL=C.UTF-8.", e);
        }
    }

    /** Returns where to write a file until the run is committed. */
    public synchronized Path draft(String name) {
        requireFree(name);
        if (discarded) {
            throw new EspalierException("Interrupted");
        }
        return drafted.computeIfAbsent(name, unused -> drafts.resolve(name + ".draft"));
    }

    /** Returns a folder for working files, which goes when the run ends. */
    Path scratch() {
        return drafts;
    }

    /** Puts the drafts in place of any earlier output. If a move fails, those before it are undone. */
    public synchronized void commit() {
        Deque<Path[]> done = new ArrayDeque<>();
        try {
            earlier.addAll(earlierFiles());
            drafted.keySet().forEach(this::requireFree);
            // While the folder is between two runs it has no schema, and so cannot be taken for either.
            Comparator<String> schemaLast = Comparator.comparing(SCHEMA::equals);
            for (String name : earlier.stream().sorted(schemaLast.reversed()).toList()) {
                move(target(name), drafts.resolve(name + ".earlier"), done);
            }
            if (Files.exists(folder.resolve(OUR_FILES))) {
                move(folder.resolve(OUR_FILES), drafts.resolve("list.earlier"), done);
            }
            Path list = Files.write(
                    drafts.resolve("list"),
                    Stream.concat(Stream.of(OUR_FILES_HEADER), drafted.keySet().stream())
                            .toList());
            move(list, folder.resolve(OUR_FILES), done);
            for (String name : drafted.keySet().stream().sorted(schemaLast).toList()) {
                move(draft(name), target(name), done);
            }
        } catch (IOException e) {
            done.forEach(move -> move[1].toFile().renameTo(move[0].toFile()));
            throw EspalierException.io("write", folder, e);
        }
    }

    private static void move(Path from, Path to, Deque<Path[]> done) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        done.push(new Path[] {from, to});
    }

    private synchronized void discard() {
        discarded = true;
        try {
            deleteTree(drafts);
        } catch (IOException e) {
            // The next run into this folder removes what is left.
        }
        if (!existed) {
            folder.toFile().delete(); // Only an empty folder goes.
        }
    }

    private static void deleteTree(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(onKill);
        } catch (IllegalStateException exiting) {
            // The hook is running, or has run.
        }
    }
}
