package dev.espalier.build.internal.hierarchy.index;

import dev.espalier.EspalierException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The memory that one build may use for sorting, and its temporary files, which closing deletes. */
public final class SortSpace implements AutoCloseable {
    private final long budget;
    private final Path parent;
    private final List<Closeable> open = new ArrayList<>();
    private @Nullable Path folder;

    public SortSpace(long budget, Path parent) {
        this.budget = budget;
        this.parent = parent;
    }

    public long budget() {
        return budget;
    }

    /** Returns a new file in a folder that only its owner can read. */
    Path newFile() throws IOException {
        if (folder == null) {
            folder = Files.createTempDirectory(parent, "espalier-");
        }
        return Files.createTempFile(folder, "rows-", ".tmp");
    }

    /** Sees to it that something is closed before the files are deleted. */
    <T extends Closeable> T closing(T resource) {
        open.add(resource);
        return resource;
    }

    EspalierException failure(IOException cause) {
        return EspalierException.io("use temporary files in", parent, cause);
    }

    @Override
    public void close() {
        open.forEach(SortSpace::abandon);
        open.clear();
        if (folder != null) {
            try {
                try (Stream<Path> files = Files.list(folder)) {
                    for (Path file : files.toList()) {
                        Files.delete(file);
                    }
                }
                Files.delete(folder);
                folder = null;
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    private static void abandon(Closeable resource) {
        try {
            resource.close();
        } catch (IOException e) {
            System.getLogger(SortSpace.class.getName())
                    .log(System.Logger.Level.DEBUG, "A temporary file did not close", e);
        }
    }
}
