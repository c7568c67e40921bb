package dev.espalier.files;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.ScratchSpace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder that gets all the files of a run or none. Only files that an earlier run wrote are ever replaced.
 *
 * <p>The files are drafted in a hidden folder inside it. Renaming that folder commits the run, and the files then move
 * into place. If the process is killed just then, whoever next opens the folder completes the move.
 */
public final class OutputFolder implements AutoCloseable {
    private static final String DRAFTS = ".espalier-drafts-";
    private static final String COMMITTED = ".espalier-committed-";
    private static final Pattern DRAFTS_OF_A_PROCESS = Pattern.compile(Pattern.quote(DRAFTS) + "(\\d{1,18})-.*");

    /** Keeps a pattern such as {@code **.parquet} from matching a draft. */
    private static final String DRAFT = ".draft";

    private final Path folder;
    private final boolean overwrite;
    private final boolean existed;
    private final ScratchSpace scratch;
    private final Path drafts;
    private final Map<String, FileList.Count> earlier;

    /** What the folder will hold, with the rows of each file. */
    private final Map<String, FileList.Count> files = new LinkedHashMap<>();

    private final Set<String> drafted = new HashSet<>();
    private boolean grows;
    private boolean discarded;

    /** Starts a run into a folder, which is made if need be. */
    public static OutputFolder open(Path folder, boolean overwrite) {
        return new OutputFolder(folder, overwrite);
    }

    private OutputFolder(Path folder, boolean overwrite) {
        this.folder = folder;
        this.overwrite = overwrite;
        this.existed = Files.exists(folder);
        this.scratch = ScratchSpace.in(folder);
        try {
            if (existed && !Files.isDirectory(folder)) {
                throw new IOException("it is a file; name a folder");
            }
            Files.createDirectories(existed ? folder.toRealPath() : folder);
            completeCommits(folder);
            earlier = earlierFiles();
            removeDraftsOfDeadRuns();
            drafts = Files.createDirectory(
                    folder.resolve(DRAFTS + ProcessHandle.current().pid() + "-" + UUID.randomUUID()));
        } catch (IOException e) {
            throw EspalierException.io("write", folder, e);
        }
        scratch.closing(this::discard);
    }

    private Map<String, FileList.Count> earlierFiles() throws IOException {
        Map<String, FileList.Count> listed = FileList.read(folder);
        if (!overwrite && listed.keySet().stream().anyMatch(name -> Files.isRegularFile(folder.resolve(name)))) {
            throw new EspalierException(folder
                    + " holds the output of an earlier run. Add --overwrite to replace it, or name another folder.");
        }
        return listed;
    }

    private void removeDraftsOfDeadRuns() throws IOException {
        for (Path entry : entries(folder, DRAFTS)) {
            Matcher owner = DRAFTS_OF_A_PROCESS.matcher(entry.getFileName().toString());
            if (owner.matches()
                    && ProcessHandle.of(Long.parseLong(owner.group(1))).isEmpty()) {
                ScratchSpace.deleteTree(entry);
            }
        }
    }

    private static List<Path> entries(Path folder, String prefix) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> entry.getFileName().toString().startsWith(prefix))
                    .toList();
        }
    }

    /** Fails if a file of this name is there that we did not write, or a file where its folder should be. */
    void requireFree(String name) {
        Path target = target(name);
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)
                && (!earlier.containsKey(name) || Files.isDirectory(target))) {
            throw inTheWay(target);
        }
        for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
            if (Files.isRegularFile(target(name.substring(0, slash)))) {
                throw inTheWay(target(name.substring(0, slash)));
            }
        }
    }

    private static EspalierException inTheWay(Path file) {
        return new EspalierException(file + " is in the way, and is not replaced because espalier did not write it."
                + " Move it, or name another folder.");
    }

    Path target(String name) {
        try {
            return folder.resolve(name);
        } catch (InvalidPathException e) {
            throw new EspalierException(
                    null, "The file name " + name + " needs a UTF-8 locale. Set LC_ALL=C.UTF-8.", e);
        }
    }

    /** Returns where to write a file until the run is committed. Files are put in place in the order of these calls. */
    public Path draft(String name) {
        return draft(name, FileList.UNCOUNTED);
    }

    synchronized Path draft(String name, FileList.Count rows) {
        // This only saves work that would be in vain, since committing looks again.
        if (existed) {
            requireFree(name);
        }
        if (discarded) {
            throw new EspalierException("Interrupted");
        }
        files.remove(name);
        files.put(name, rows);
        drafted.add(name);
        Path draft = drafts.resolve(name + DRAFT);
        try {
            if (name.contains("/")) {
                Files.createDirectories(draft.getParent());
            }
        } catch (IOException e) {
            throw EspalierException.io("write", folder, e);
        }
        return draft;
    }

    /** Keeps the files of earlier runs, except those that are drafted anew or removed. */
    synchronized void keepEarlierFiles() {
        grows = true;
        files.putAll(earlier);
    }

    /** Leaves a file out of the run, even if it was drafted. */
    public synchronized void remove(String name) {
        files.remove(name);
        drafted.remove(name);
    }

    /** Returns a new folder for working files, which goes when the run ends. */
    Path workingFolder() {
        try {
            return Files.createTempDirectory(drafts, ".work");
        } catch (IOException e) {
            throw EspalierException.io("write", folder, e);
        }
    }

    /** Puts the drafts in place of any earlier output. */
    public synchronized void commit() {
        try {
            earlier.putAll(earlierFiles());
            if (!entries(folder, "").equals(List.of(drafts))) {
                drafted.forEach(this::requireFree);
            }
            FileList.write(drafts, files);
            if (grows) {
                // What a ledger says is loaded is never loaded again, so it must outlast a power cut.
                for (String name : drafted) {
                    force(drafts.resolve(name + DRAFT));
                }
                force(drafts.resolve(FileList.NAME));
            }
            Files.move(drafts, folder.resolve(COMMITTED + UUID.randomUUID()), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw EspalierException.io("write", folder, e);
        }
        completeCommits(folder);
    }

    private static void force(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    /** Puts the files of a committed run in place. Every step can be repeated. */
    static void completeCommits(Path folder) {
        try {
            for (Path committed : entries(folder, COMMITTED)) {
                try {
                    complete(committed, folder);
                } catch (NoSuchFileException e) {
                    // Another process may have been at it too.
                    complete(committed, folder);
                }
            }
        } catch (IOException e) {
            throw EspalierException.io("put the files of a finished run in place in", folder, e);
        }
    }

    private static void complete(Path committed, Path folder) throws IOException {
        Set<String> names = FileList.read(committed).keySet();
        if (Files.exists(committed.resolve(FileList.NAME))) {
            for (String name : FileList.read(folder).keySet()) {
                if (!names.contains(name)) {
                    delete(folder, name);
                }
            }
        }
        for (String name : names) {
            moveIfThere(committed.resolve(name + DRAFT), folder.resolve(name));
        }
        moveIfThere(committed.resolve(FileList.NAME), folder.resolve(FileList.NAME));
        ScratchSpace.deleteTree(committed);
    }

    private static void delete(Path folder, String name) throws IOException {
        if (Files.isRegularFile(folder.resolve(name))) {
            Files.deleteIfExists(folder.resolve(name));
        }
        for (int slash = name.lastIndexOf('/'); slash >= 0; slash = name.lastIndexOf('/', slash - 1)) {
            Path above = folder.resolve(name.substring(0, slash));
            if (Files.isDirectory(above, LinkOption.NOFOLLOW_LINKS)) {
                above.toFile().delete(); // Only an empty folder goes.
            }
        }
    }

    private static void moveIfThere(Path from, Path to) throws IOException {
        if (from.toFile().exists()) {
            Path parent = requireNonNull(to.toAbsolutePath().getParent());
            if (!Files.isDirectory(parent)) {
                Files.createDirectories(parent);
            }
            try {
                Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
            } catch (NoSuchFileException movedByAnotherProcess) {
                if (!Files.exists(to)) {
                    throw movedByAnotherProcess;
                }
            }
        }
    }

    private synchronized void discard() {
        discarded = true;
        try {
            ScratchSpace.deleteTree(drafts);
        } catch (IOException e) {
            // The next run into this folder removes what is left.
        }
        if (!existed) {
            folder.toFile().delete(); // Only an empty folder goes.
        }
    }

    /** Deletes what has not been committed. */
    @Override
    public void close() {
        scratch.close();
    }
}
