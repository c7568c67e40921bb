package dev.espalier.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.AtomicFile;
import dev.espalier.EspalierException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Operations a second, by the name of each benchmark. */
record Scores(Map<String, Double> byName) {
    static final String MACHINE = "MachineBenchmark.speed";

    private static final String FORMAT = "espalier-baseline";
    private static final String VERSION = "1";

    static Scores read(Path file) {
        Properties saved = new Properties();
        Map<String, Double> scores = new TreeMap<>();
        try (InputStream in = Files.newInputStream(file)) {
            saved.load(in);
        } catch (IOException e) {
            throw EspalierException.io("read", file, e);
        }
        try {
            if (VERSION.equals(saved.remove(FORMAT))) {
                saved.forEach((name, score) -> scores.put(name.toString(), Double.valueOf(score.toString())));
            }
        } catch (NumberFormatException e) {
            scores.clear();
        }
        if (!scores.containsKey(MACHINE) || !scores.values().stream().allMatch(score -> score > 0)) {
            throw new EspalierException(
                    file + " is no baseline of version " + VERSION + ". Delete it to record a new one.");
        }
        return new Scores(scores);
    }

    /** Writes one line for each score, in order and without a date, so that version control shows what changed. */
    void write(Path file) {
        StringBuilder text = new StringBuilder(FORMAT + "=" + VERSION + "\n");
        new TreeMap<>(byName)
                .forEach((name, score) -> text.append(String.format(Locale.ROOT, "%s=%.6g\n", name, score)));
        AtomicFile.write(file, out -> out.write(text.toString().getBytes(UTF_8)));
    }

    /** Returns how many times as long each benchmark takes as before, once the machine's own speed is taken out. */
    Map<String, Double> slowdownsSince(Scores before) {
        double machine = slowdown(MACHINE, before);
        Map<String, Double> slowdowns = new TreeMap<>();
        for (String name : byName.keySet()) {
            if (!name.equals(MACHINE)) {
                slowdowns.put(name, slowdown(name, before) / machine);
            }
        }
        return slowdowns;
    }

    private double slowdown(String name, Scores before) {
        Double earlier = before.byName.get(name);
        if (earlier == null) {
            throw new EspalierException(
                    "The baseline has no score for " + name + ". Delete its file to record a new one.");
        }
        return earlier / byName.getOrDefault(name, earlier);
    }
}
