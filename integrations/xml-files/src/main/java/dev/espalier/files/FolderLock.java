package dev.espalier.files;

import dev.espalier.EspalierException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Lets one thread of one process at a time append to a folder. The system frees the lock of a process that dies. */
final class FolderLock {
    static final String NAME = ".espalier-lock";

    /** A file lock belongs to a whole process, so its threads take turns here. */
    private static final Set<Path> HELD = new HashSet<>();

    private FolderLock() {}

    static <T> T holding(Path folder, Supplier<T> work) {
        try {
            if (Files.isRegularFile(folder)) {
                throw new IOException("it is a file; name a folder");
            }
            Path real = (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
            enter(real);
            try (FileChannel file =
                    FileChannel.open(real.resolve(NAME), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                file.lock();
                return work.get();
            } finally {
                leave(real);
            }
        } catch (IOException e) {
            throw EspalierException.io("write", folder, e);
        }
    }

    private static void enter(Path folder) throws InterruptedIOException {
        synchronized (HELD) {
            try {
                while (!HELD.add(folder)) {
                    HELD.wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("the thread was interrupted while another appended");
            }
        }
    }

    private static void leave(Path folder) {
        synchronized (HELD) {
            HELD.remove(folder);
            HELD.notifyAll();
        }
    }
}
