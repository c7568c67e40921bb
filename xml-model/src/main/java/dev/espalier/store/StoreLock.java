package dev.espalier.store;

import dev.espalier.EspalierException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Lets one thread of one process at a time change a store. The system frees the lock of a process that dies. */
final class StoreLock {
    /** A file lock belongs to the whole process, so its threads queue here first. */
    private static final Map<Path, Lock> IN_THIS_PROCESS = new ConcurrentHashMap<>();

    private StoreLock() {}

    static <T> T holding(Path directory, Supplier<T> change) {
        try {
            Path real = (Files.isDirectory(directory) ? directory : Files.createDirectories(directory)).toRealPath();
            Lock turn = IN_THIS_PROCESS.computeIfAbsent(real, store -> new ReentrantLock());
            turn.lockInterruptibly();
            try (FileChannel file = FileChannel.open(
                    real.resolve("espalier-store.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                file.lock(); // Closing the file releases it.
                return change.get();
            } finally {
                turn.unlock();
            }
        } catch (FileAlreadyExistsException e) {
            throw new EspalierException(null, "Cannot use " + directory + " as a store: it is a file, not a folder", e);
        } catch (IOException e) {
            throw EspalierException.io("lock the store", directory, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new EspalierException(null, "Interrupted while waiting for the store " + directory, e);
        }
    }
}
