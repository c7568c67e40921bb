package dev.espalier;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Lets one thread of one process at a time change a folder. The system frees the lock of a process that dies. */
public final class FolderLock {
    /** A file lock belongs to a whole process, so its threads take turns here. */
    private static final Set<Path> HELD = new HashSet<>();

    private FolderLock() {}

    /**
     * Waits for its turn and does some work, which must not ask for the same lock. It makes the folder if need be.
     *
     * @param fileName the file in the folder that is locked, and that stays there
     */
    public static <T> T holding(Path folder, String fileName, Supplier<T> work) {
        try {
            if (Files.isRegularFile(folder)) {
                throw new IOException("it is a file; name a folder");
            }
            Path lock = (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
                    .toRealPath()
                    .resolve(fileName);
            enter(lock);
            try (FileChannel file = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                file.lock();
                return work.get();
            } finally {
                leave(lock);
            }
        } catch (IOException e) {
            throw EspalierException.io("write", folder, e);
        }
    }

    private static void enter(Path lock) throws InterruptedIOException {
        synchronized (HELD) {
            try {
                while (!HELD.add(lock)) {
                    HELD.wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the thread was interrupted while it waited for another");
            }
        }
    }

    private static void leave(Path lock) {
        synchronized (HELD) {
            HELD.remove(lock);
            HELD.notifyAll();
        }
    }
}
