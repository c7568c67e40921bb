package dev.espalier;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The temporary files of one job. They are hidden, and go when the space is closed or when the JVM ends first. A space
 * that makes no file costs nothing. Thread-safe.
 */
public final class ScratchSpace implements AutoCloseable {
    private static final String PREFIX = ".espalier-";
    private static final Set<ScratchSpace> IN_USE = new HashSet<>();
    private static final Thread ON_EXIT = new Thread(null, ScratchSpace::closeAll, "espalier-scratch", 0, false);

    static {
        ON_EXIT.setContextClassLoader(null);
    }

    private final Path folder;
    private final Deque<Closeable> toUndo = new ArrayDeque<>();

    private ScratchSpace(Path folder) {
        this.folder = folder;
    }

    /** Returns a space whose files lie in a folder that exists. */
    public static ScratchSpace in(Path folder) {
        return new ScratchSpace(folder);
    }

    /** Returns where temporary files go unless a {@code temporaryFolder} is given: {@code java.io.tmpdir}. */
    public static Path defaultFolder() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    /** Makes an empty file that only its owner can read. */
    public Path newFile() throws IOException {
        return deleting(Files.createTempFile(folder, PREFIX, ".tmp"));
    }

    /** Makes an empty folder that only its owner can read. */
    public Path newFolder() throws IOException {
        return deleting(Files.createTempDirectory(folder, PREFIX));
    }

    /** Opens a new file for reading and writing. The system deletes it even if the process is killed. */
    public FileChannel newChannel() throws IOException {
        return closing(FileChannel.open(
                newFile(), StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE));
    }

    /** Returns an unused name, for a file or folder that the caller makes and, once it is complete, moves away. */
    public Path newDraftName() {
        return deleting(folder.resolve(PREFIX + UUID.randomUUID() + ".tmp"));
    }

    /** Returns whether a file is in a hidden folder of ours, which is put in place as a whole or else deleted. */
    public static boolean isInDraftFolder(Path file) {
        int names = file.getNameCount();
        return names > 1 && file.getName(names - 2).toString().startsWith(PREFIX);
    }

    private Path deleting(Path path) {
        closing(() -> deleteTree(path));
        return path;
    }

    /** Has something closed with this space, before the files that were made earlier are deleted. */
    public <T extends Closeable> T closing(T resource) {
        synchronized (IN_USE) {
            toUndo.push(resource);
            if (IN_USE.add(this) && IN_USE.size() == 1) {
                unlessExiting(() -> Runtime.getRuntime().addShutdownHook(ON_EXIT));
            }
        }
        return resource;
    }

    /** Describes a failure to use this space. */
    public EspalierException failure(IOException cause) {
        return EspalierException.io("use temporary files in", folder, cause);
    }

    /** Deletes a file, or a folder with all that is in it, if it exists. Links are not followed. */
    public static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> children = Files.list(path)) {
                for (Path child : children.toList()) {
                    deleteTree(child);
                }
            } catch (UncheckedIOException e) {
                throw new IOException(e);
            }
        }
        Files.deleteIfExists(path);
    }

    /** Deletes the files. One that cannot be deleted is logged, since that must not fail or hide the job's result. */
    @Override
    public void close() {
        Closeable[] steps;
        synchronized (IN_USE) {
            steps = toUndo.toArray(Closeable[]::new);
            toUndo.clear();
            // A hook that stayed would keep a web application's classes in memory.
            if (IN_USE.remove(this) && IN_USE.isEmpty()) {
                unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(ON_EXIT));
            }
        }
        for (Closeable step : steps) {
            try {
                step.close();
            } catch (IOException e) {
                System.getLogger(getClass().getName())
                        .log(System.Logger.Level.WARNING, failure(e).getMessage());
            }
        }
    }

    private static void closeAll() {
        synchronized (IN_USE) {
            Set.copyOf(IN_USE).forEach(ScratchSpace::close);
        }
    }

    private static void unlessExiting(Runnable changeHooks) {
        try {
            changeHooks.run();
        } catch (IllegalStateException exiting) {
            // Hooks are fixed once the JVM exits, and a file may well be written from one.
        }
    }
}
