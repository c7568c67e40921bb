package dev.espalier.spark.internal.write;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.spark.TaskContext;
import org.apache.spark.internal.io.FileCommitProtocol;
import org.apache.spark.internal.io.FileNameSpec;
import scala.Option;

/** One attempt at a task of a {@link FolderJob}. Closing it without a commit removes its files. */
public final class FolderTask implements AutoCloseable {
    private final FileCommitProtocol protocol;
    private final TaskAttemptContext context;
    private boolean committed;

    FolderTask(FileCommitProtocol protocol, Configuration shared, String tracker) {
        TaskContext task = TaskContext.get();
        TaskAttemptID attempt = new TaskAttemptID(
                tracker,
                task.stageId(),
                TaskType.MAP,
                task.partitionId(),
                (int) task.taskAttemptId() & Integer.MAX_VALUE);
        Configuration settings = new Configuration(shared);
        settings.set(MRJobConfig.ID, attempt.getJobID().toString());
        settings.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
        settings.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
        this.protocol = protocol;
        this.context = new TaskAttemptContextImpl(settings, attempt);
        protocol.setupTask(context);
    }

    TaskAttemptContext context() {
        return context;
    }

    /** Returns where to write this task's part of a subfolder. */
    String partOf(String subfolder, String extension) {
        return protocol.newTaskTempFile(context, Option.apply(subfolder), new FileNameSpec("", extension));
    }

    /** Creates a file whose name no other task uses. */
    public OutputStream create(String name) throws IOException {
        Path part = new Path(protocol.newTaskTempFile(context, Option.empty(), new FileNameSpec("", "")));
        return part.getFileSystem(context.getConfiguration()).create(new Path(part.getParent(), name), false);
    }

    FileCommitProtocol.TaskCommitMessage commit() {
        FileCommitProtocol.TaskCommitMessage message = protocol.commitTask(context);
        committed = true;
        return message;
    }

    @Override
    public void close() {
        if (!committed) {
            protocol.abortTask(context);
        }
    }
}
