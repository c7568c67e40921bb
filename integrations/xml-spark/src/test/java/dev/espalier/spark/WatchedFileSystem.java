package dev.espalier.spark;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.TaskContext;

/** The local disk under the scheme {@code watched}, which counts what tasks open and can fail them once. */
public final class WatchedFileSystem extends RawLocalFileSystem {
    static final Map<String, Integer> OPENED_BY_TASKS = new ConcurrentHashMap<>();
    static final Set<String> FAIL_ONCE = ConcurrentHashMap.newKeySet();

    static String url(java.nio.file.Path local) {
        return "watched:" + local.toUri().getPath();
    }

    @Override
    public URI getUri() {
        return URI.create("watched:///");
    }

    @Override
    public String getScheme() {
        return "watched";
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        if (TaskContext.get() != null) {
            OPENED_BY_TASKS.merge(file.getName(), 1, Integer::sum);
            if (FAIL_ONCE.remove(file.getName())) {
                throw new IOException("the disk had a bad moment");
            }
        }
        return super.open(file, bufferSize);
    }
}
