package dev.espalier.spark.internal.write;

import static org.apache.spark.sql.functions.struct;

import dev.espalier.Group;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowBatch;
import dev.espalier.spark.internal.files.FileRun;
import dev.espalier.spark.internal.input.Reading;
import dev.espalier.spark.internal.input.RunReader;
import dev.espalier.spark.internal.rows.BatchView;
import dev.espalier.spark.internal.rows.SparkTypes;
import dev.espalier.sql.SqlTable;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.execution.datasources.OutputWriter;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.types.StructType;

/** The Parquet files of one task: one for each group that gets rows, written by Spark's own writer. */
public final class GroupWriters implements AutoCloseable {
    private record Open(BatchView view, OutputWriter file) {}

    private final OutputWriterFactory format;
    private final FolderTask task;
    private final Map<Group, Open> open = new HashMap<>();

    private GroupWriters(OutputWriterFactory format, FolderTask task) {
        this.format = format;
        this.task = task;
    }

    /** Parses some files once and writes all their rows. */
    public static Report write(Reading reading, FileRun run, OutputWriterFactory format, FolderTask task)
            throws IOException {
        try (RunReader files = reading.open(run);
                GroupWriters writers = new GroupWriters(format, task)) {
            if (TaskContext.getPartitionId() == 0) {
                // A group without rows still needs a file that tells its columns.
                reading.flattener().get().groups().forEach(writers::fileOf);
            }
            for (RowBatch batch; (batch = files.next()) != null; ) {
                Open target = writers.fileOf(batch.group());
                target.view().show(files.typed(batch, target.view().table()));
                target.view().batch().rowIterator().forEachRemaining(target.file()::write);
            }
            return files.report();
        }
    }

    private Open fileOf(Group group) {
        return open.computeIfAbsent(group, this::create);
    }

    private Open create(Group group) {
        SqlTable table = SparkTypes.tableOf(group);
        StructType struct = SparkTypes.structOf(table);
        // A writer takes its columns from the settings at the moment it is made.
        ParquetWriteSupport.setSchema(struct, task.context().getConfiguration());
        String file = task.partOf(group.name(), format.getFileExtension(task.context()));
        return new Open(new BatchView(table, struct), format.newInstance(file, struct, task.context()));
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(open.values().stream()
                .map(target -> (Closeable) target.file()::close)
                .toArray(Closeable[]::new));
    }
}
