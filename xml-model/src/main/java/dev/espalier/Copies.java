package dev.espalier;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Temporary files with what could be read only once. They go when this is closed, or when the JVM ends first. */
final class Copies implements AutoCloseable {
    private final Queue<Path> files = new ConcurrentLinkedQueue<>();
    private @Nullable Thread onExit;

    Source of(Source once) {
        if (onExit == null) {
            onExit = new Thread(this::delete);
            Runtime.getRuntime().addShutdownHook(onExit);
        }
        try (InputStream in = once.open()) {
            Path copy = Files.createTempFile("espalier-", ".input");
            files.add(copy);
            // Files.copy would make the file anew, and others could then read it.
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return Source.of(copy).named(once.name());
        } catch (IOException e) {
            throw EspalierException.io("make a temporary copy of", once, e);
        }
    }

    private void delete() {
        files.forEach(file -> file.toFile().delete());
    }

    @Override
    public void close() {
        delete();
        try {
            if (onExit != null) {
                Runtime.getRuntime().removeShutdownHook(onExit);
            }
        } catch (IllegalStateException exiting) {
            // The hook is running, or has run.
        }
    }
}
