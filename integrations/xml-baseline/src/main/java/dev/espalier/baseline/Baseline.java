package dev.espalier.baseline;

import dev.espalier.EspalierException;
import dev.espalier.baseline.internal.DocumentBenchmark;
import dev.espalier.baseline.internal.MachineBenchmark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs JMH and compares the scores with those in a file. The first run writes that file; keep it in version control.
 * Each run also times fixed work, and allows for a machine that is faster or slower than the first one. Not thread-safe.
 *
 * <pre>{@code
 * Baseline.of(Path.of("orders.xml")).schema(Path.of("orders.xsd")).maxSlowdown(1.3).check(Path.of("orders.baseline"));
 * }</pre>
 */
public final class Baseline {
    private static final int ITERATIONS = 5;

    private final Class<?> benchmarks;
    private final @Nullable Path document;
    private String schema = "";
    private double maxSlowdown = 1.25;
    private Duration iteration = Duration.ofSeconds(1);

    private Baseline(Class<?> benchmarks, @Nullable Path document) {
        this.benchmarks = benchmarks;
        this.document = document;
    }

    /** Measures flattening a document, on one thread and on all cores, and building it back. Its rows must fit the heap. */
    public static Baseline of(Path document) {
        return new Baseline(DocumentBenchmark.class, document);
    }

    /** Measures the {@code @Benchmark} methods of a class of yours, which JMH's annotation processor has seen. */
    public static Baseline of(Class<?> benchmarks) {
        return new Baseline(benchmarks, null);
    }

    /** Names the document's XSD, DTD or saved schema. Without one, the schema is inferred. */
    public Baseline schema(Path file) {
        this.schema = file.toString();
        return this;
    }

    /** Sets how many times as long as in the baseline a benchmark may take; 1.25 by default. */
    public Baseline maxSlowdown(double ratio) {
        if (!(ratio >= 1)) {
            throw new IllegalArgumentException("maxSlowdown must be at least 1, but is " + ratio);
        }
        this.maxSlowdown = ratio;
        return this;
    }

    /** Sets the length of each of a benchmark's five warm-up and five measured iterations; a second by default. */
    public Baseline iteration(Duration length) {
        this.iteration = length;
        return this;
    }

    /**
     * Measures, and writes the file if it is missing. A file that is there is never changed.
     *
     * @return how many times as long each benchmark takes as in the baseline, by name
     * @throws AssertionError if one is slower than {@link #maxSlowdown} allows
     * @throws EspalierException if the document cannot be read, a benchmark fails, or the file is no baseline for it
     */
    public Map<String, Double> check(Path file) {
        Scores before = Files.exists(file) ? Scores.read(file) : null;
        Scores now = measure();
        if (before == null) {
            now.write(file);
        }
        Map<String, Double> slowdowns = now.slowdownsSince(before == null ? now : before);
        if (slowdowns.values().stream().anyMatch(slowdown -> slowdown > maxSlowdown)) {
            throw new AssertionError("Slower than " + file + " by more than " + maxSlowdown + " times:\n"
                    + describe(slowdowns) + "If that is meant, delete the file to record a new baseline.");
        }
        return slowdowns;
    }

    private Scores measure() {
        TimeValue time = TimeValue.milliseconds(iteration.toMillis());
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(methodsOf(benchmarks))
                .include(methodsOf(MachineBenchmark.class))
                .mode(Mode.Throughput)
                .timeUnit(TimeUnit.SECONDS)
                .forks(1)
                .warmupIterations(ITERATIONS)
                .warmupTime(time)
                .measurementIterations(ITERATIONS)
                .measurementTime(time)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        if (document != null) {
            // A bad document is better told of here than from inside JMH's JVM.
            DocumentBenchmark trial = new DocumentBenchmark();
            trial.file = document.toString();
            trial.schema = schema;
            trial.read();
            options.param("file", trial.file).param("schema", schema);
        }
        Map<String, Double> scores = new TreeMap<>();
        try {
            for (RunResult run : new Runner(options.build()).run()) {
                scores.put(
                        nameOf(run.getParams()),
                        run.getPrimaryResult().getStatistics().getPercentile(50));
            }
        } catch (RunnerException e) {
            throw new EspalierException(null, "JMH could not run " + benchmarks.getName() + ": " + e.getMessage(), e);
        }
        if (scores.size() < 2) {
            throw new EspalierException("JMH knows no benchmark in " + benchmarks.getName()
                    + ". Compile it with the annotation processor org.openjdk.jmh:jmh-generator-annprocess.");
        }
        return new Scores(scores);
    }

    private static String methodsOf(Class<?> type) {
        return "^" + Pattern.quote(type.getName().replace('$', '.')) + "\\.[^.]+$";
    }

    private String nameOf(BenchmarkParams run) {
        StringBuilder name = new StringBuilder(run.getBenchmark().replaceFirst(".*\\.(?=[^.]+\\.)", ""));
        if (document == null) {
            run.getParamsKeys().forEach(key -> name.append('/').append(run.getParam(key)));
        }
        return name.toString().replaceAll("[^\\w./-]", "_");
    }

    private static String describe(Map<String, Double> slowdowns) {
        return slowdowns.entrySet().stream()
                .map(one -> String.format(Locale.ROOT, "%s takes %.2f times as long%n", one.getKey(), one.getValue()))
                .collect(Collectors.joining());
    }

    /** Checks a document. The arguments are the baseline's file, the document and, unless it is inferred, the schema. */
    public static void main(String[] args) {
        if (args.length < 2 || args.length > 3) {
            System.err.println("The arguments are: BASELINE_FILE DOCUMENT [SCHEMA]");
            System.exit(2);
        }
        Baseline baseline = of(Path.of(args[1]));
        try {
            System.out.print(
                    describe((args.length > 2 ? baseline.schema(Path.of(args[2])) : baseline).check(Path.of(args[0]))));
        } catch (EspalierException | AssertionError e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}
