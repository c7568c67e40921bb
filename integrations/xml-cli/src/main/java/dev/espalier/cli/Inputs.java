package dev.espalier.cli;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The documents that a command was given: patterns, and {@code -} for standard input. */
final class Inputs implements AutoCloseable {
    private static final int LISTED = 5;

    private final List<Source> sources = new ArrayList<>();
    private final List<Sources> found = new ArrayList<>();
    private final List<Path> copies = new ArrayList<>();

    private Inputs() {}

    /** Finds the documents. If they will be read twice, those that come from a pipe are copied to temporary files. */
    static Inputs find(List<String> patterns, boolean readTwice, Terminal terminal) {
        Inputs inputs = new Inputs();
        try {
            inputs.add(patterns, terminal);
            inputs.sources.replaceAll(source -> readTwice && !source.isRepeatable() ? inputs.copy(source) : source);
            return inputs;
        } catch (RuntimeException e) {
            inputs.close();
            throw e;
        }
    }

    private void add(List<String> patterns, Terminal terminal) {
        int stdin = patterns.indexOf("-");
        Sources before = Sources.find(stdin < 0 ? patterns : patterns.subList(0, stdin));
        found.add(before);
        sources.addAll(before.list());
        List<String> others = before.passedOver();
        if (!others.isEmpty()) {
            terminal.note("Passed over what does not look like a document: "
                    + others.stream().limit(LISTED).collect(Collectors.joining(", "))
                    + (others.size() > LISTED ? " and " + (others.size() - LISTED) + " more" : ""));
        }
        if (stdin >= 0) {
            sources.add(Source.of(terminal.in()).named("stdin"));
            add(patterns.subList(stdin + 1, patterns.size()), terminal);
        }
    }

    private Source copy(Source once) {
        try (InputStream in = once.open()) {
            Path copy = Files.createTempFile("espalier-", ".input");
            copies.add(copy);
            copy.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return Source.of(copy).named(once.name());
        } catch (IOException e) {
            throw EspalierException.io("make a temporary copy of", once, e);
        }
    }

    List<Source> sources() {
        return sources;
    }

    @Override
    public void close() {
        found.forEach(Sources::close);
        copies.forEach(copy -> copy.toFile().delete());
    }
}
