package dev.espalier.spark.internal.write;

import dev.espalier.EspalierException;
import dev.espalier.spark.internal.files.HadoopFiles;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder that output goes to, on any of Hadoop's file systems. */
public record Folder(Path path, Configuration configuration) {
    public static Folder of(String name, HadoopFiles hadoop) {
        return new Folder(hadoop.qualify(name), hadoop.configuration());
    }

    FileSystem fileSystem() throws IOException {
        return path.getFileSystem(configuration);
    }

    /** Returns whether there is nothing at the path, or a folder with nothing in it. */
    public boolean isEmpty() {
        try {
            return !fileSystem().exists(path) || fileSystem().listStatus(path).length == 0;
        } catch (IOException e) {
            throw EspalierException.io("list", path, e);
        }
    }

    void delete() {
        try {
            fileSystem().delete(path, true);
        } catch (IOException e) {
            throw EspalierException.io("delete", path, e);
        }
    }
}
