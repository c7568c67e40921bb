package dev.espalier.spark.internal.scan;

import dev.espalier.parse.report.Report;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** A count of the library's report, shown on the scan in Spark's UI. Spark wants a public class for each. */
public abstract class Metric extends CustomSumMetric {
    private record Value(String name, long value) implements CustomTaskMetric {}

    private final String name;
    private final String description;
    private final ToLongFunction<Report> count;

    Metric(String name, String description, ToLongFunction<Report> count) {
        this.name = name;
        this.description = description;
        this.count = count;
    }

    static List<Metric> all() {
        return List.of(new FilesRead(), new EmptyFiles(), new SkippedFiles(), new Rejects(), new Ignored());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String description() {
        return description;
    }

    CustomTaskMetric in(Report report) {
        return new Value(name, count.applyAsLong(report));
    }

    public static final class FilesRead extends Metric {
        public FilesRead() {
            super("files", "number of files read", Report::sources);
        }
    }

    public static final class EmptyFiles extends Metric {
        public EmptyFiles() {
            super("emptyFiles", "number of empty files", Report::emptySources);
        }
    }

    public static final class SkippedFiles extends Metric {
        public SkippedFiles() {
            super("skippedFiles", "number of bad files skipped", Report::skippedSources);
        }
    }

    public static final class Rejects extends Metric {
        public Rejects() {
            super("rejects", "number of rejects", Report::rejects);
        }
    }

    public static final class Ignored extends Metric {
        public Ignored() {
            super("ignored", "number of elements and values ignored", Report::totalIgnored);
        }
    }
}
