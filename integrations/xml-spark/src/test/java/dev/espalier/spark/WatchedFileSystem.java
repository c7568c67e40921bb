package dev.espalier.spark;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.TaskContext;

/** The local disk under the scheme {@code watched}, which counts what tasks open and can fail them once. */
public final class WatchedFileSystem extends RawLocalFileSystem {
    static final Map<String, Integer> OPENED_BY_TASKS = new ConcurrentHashMap<>();
    static final Set<String> FAIL_ONCE = ConcurrentHashMap.newKeySet();

    /** The names of tables that can neither be renamed nor get a file with rows. */
    static final Set<String> REFUSE_ROWS_FOR = ConcurrentHashMap.newKeySet();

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

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        boolean bringsRows = REFUSE_ROWS_FOR.contains(to.getParent().getName())
                && to.getName().endsWith(".parquet")
                && hasRows(from);
        if (bringsRows || REFUSE_ROWS_FOR.contains(from.getName())) {
            throw new IOException("the disk is full");
        }
        return super.rename(from, to);
    }

    private boolean hasRows(Path file) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(file, getConf()))) {
            return reader.getRecordCount() > 0;
        }
    }
}
