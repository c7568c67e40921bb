package dev.espalier.benchmarks;

import dev.espalier.EspalierException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs {@link OwnFileBenchmark}. The first run saves its result, as JMH's JSON; later runs are compared with it. */
public final class Baseline {
    private record Score(double value, double error) {}

    private Baseline() {}

    /** The arguments are the file of the baseline, the document and, unless it is to be inferred, the schema. */
    public static void main(String[] args) throws IOException, RunnerException {
        if (args.length < 2 || args.length > 3) {
            System.err.println("Usage: benchmarks/baseline BASELINE.json DOCUMENT [SCHEMA]");
            System.exit(2);
        }
        OwnFileBenchmark trial = new OwnFileBenchmark();
        trial.file = args[1];
        trial.schema = args.length > 2 ? args[2] : "";
        try {
            trial.read();
        } catch (EspalierException | IOException e) {
            System.err.println("Cannot measure " + trial.file + ": " + e);
            System.exit(1);
        }
        Path baseline = Path.of(args[0]);
        Map<String, Score> before = Files.exists(baseline) ? read(baseline) : Map.of();
        Path result = before.isEmpty() ? baseline : Path.of(args[0].replaceFirst("(\\.json)?$", ".latest.json"));
        new Runner(new OptionsBuilder()
                        .include(OwnFileBenchmark.class.getName())
                        .param("file", trial.file)
                        .param("schema", trial.schema)
                        .measurementIterations(8)
                        .resultFormat(ResultFormatType.JSON)
                        .result(result.toString())
                        .build())
                .run();
        if (!before.isEmpty()) {
            compare(before, read(result));
        }
    }

    private static Map<String, Score> read(Path file) {
        Map<String, Score> scores = new TreeMap<>();
        for (JsonNode run : JsonMapper.shared().readTree(file)) {
            JsonNode metric = run.required("primaryMetric");
            scores.put(
                    run.required("benchmark").asString().replaceFirst(".*\\.", ""),
                    new Score(
                            metric.path("score").asDouble(),
                            metric.path("scoreError").asDouble()));
        }
        return scores;
    }

    private static void compare(Map<String, Score> before, Map<String, Score> now) {
        System.out.printf(Locale.ROOT, "%n%-20s %14s %14s %8s%n", "Documents a second", "baseline", "now", "change");
        now.forEach((name, score) -> {
            Score earlier = before.get(name);
            if (earlier != null) {
                boolean withinNoise = Math.abs(score.value() - earlier.value()) <= score.error() + earlier.error();
                System.out.printf(
                        Locale.ROOT,
                        "%-20s %,14.1f %,14.1f %+7.1f%%%s%n",
                        name,
                        earlier.value(),
                        score.value(),
                        100 * (score.value() / earlier.value() - 1),
                        withinNoise ? "  within the error" : "");
            }
        });
    }
}
