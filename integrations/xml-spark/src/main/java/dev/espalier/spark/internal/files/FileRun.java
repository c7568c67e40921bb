package dev.espalier.spark.internal.files;

import dev.espalier.Source;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.connector.read.InputPartition;

/**
 * Files that follow each other in a listing: the work of one task.
 *
 * @param firstOrdinal the place of the first file in the listing, from which the keys of its rows derive
 */
public record FileRun(int firstOrdinal, List<Path> files) implements InputPartition {
    public FileRun {
        files = List.copyOf(files);
    }

    public List<Source> sources(HadoopFiles hadoop) {
        return files.stream().map(hadoop::source).toList();
    }
}
