package dev.espalier.spark.internal.write;

import dev.espalier.EspalierException;
import dev.espalier.spark.internal.files.HadoopFiles;
import dev.espalier.spark.internal.input.Shipped;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.internal.io.FileCommitProtocol.TaskCommitMessage;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.Utils;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A job whose tasks write any files into one folder, through the commit protocol that Spark is set up with. So a task
 * that fails or runs twice leaves nothing behind, and an object store gets its own committer.
 */
public final class FolderJob {
    /** Writes the files of one partition. */
    @FunctionalInterface
    public interface Work<T, R extends Serializable> extends Serializable {
        R write(Iterator<T> partition, FolderTask task) throws IOException;
    }

    private record Done<R extends Serializable>(R result, TaskCommitMessage message) implements Serializable {}

    private final SparkSession spark;
    private final Folder folder;
    private final Job job;

    public FolderJob(SparkSession spark, Folder folder) {
        this.spark = spark;
        this.folder = folder;
        try {
            this.job = Job.getInstance(folder.configuration());
            FileOutputFormat.setOutputPath(job, folder.path());
        } catch (IOException e) {
            throw EspalierException.io("write", folder.path(), e);
        }
    }

    /** Returns the job, for a file format to put its settings in. */
    Job job() {
        return job;
    }

    /** Runs the work on every partition, commits all files, and returns what each task has to tell. */
    public <T, R extends Serializable> List<R> run(JavaRDD<T> input, Work<T, R> work) {
        String id = UUID.randomUUID().toString();
        job.getConfiguration().set("spark.sql.sources.writeJobUUID", id);
        FileCommitProtocol protocol = FileCommitProtocol.instantiate(
                spark.sessionState().conf().fileCommitProtocolClass(),
                id,
                folder.path().toString(),
                false);
        protocol.setupJob(job);
        boolean committed = false;
        try {
            Shipped<HadoopFiles> hadoop = Shipped.of(spark, new HadoopFiles(job.getConfiguration()));
            List<Done<R>> tasks = runTasks(input, work, protocol, hadoop).stream()
                    .map(bytes -> Utils.<Done<R>>deserialize(bytes, FolderJob.class.getClassLoader()))
                    .toList();
            List<TaskCommitMessage> messages = tasks.stream().map(Done::message).toList();
            messages.forEach(protocol::onTaskCommit);
            protocol.commitJob(job, CollectionConverters.asScala(messages).toSeq());
            committed = true;
            return tasks.stream().map(Done::result).toList();
        } finally {
            if (!committed) {
                protocol.abortJob(job);
            }
        }
    }

    private static <T, R extends Serializable> List<byte[]> runTasks(
            JavaRDD<T> input, Work<T, R> work, FileCommitProtocol protocol, Shipped<HadoopFiles> hadoop) {
        String tracker = Long.toString(System.currentTimeMillis());
        return input.mapPartitions(partition -> {
                    try (FolderTask task = new FolderTask(protocol, hadoop.get().configuration(), tracker)) {
                        R result = work.write(partition, task);
                        return List.of(Utils.serialize(new Done<>(result, task.commit())))
                                .iterator();
                    }
                })
                .collect();
    }
}
