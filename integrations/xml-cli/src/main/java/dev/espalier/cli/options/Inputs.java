package dev.espalier.cli.options;

import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;

/** The documents that a command was given: patterns, and {@code -} for standard input. */
public final class Inputs implements AutoCloseable {

    private List<Source> sources = new ArrayList<>();
    private final List<Sources> found = new ArrayList<>();

    private Inputs() {}

    /** Finds the documents. If they will be read twice, those that come from a pipe are copied to temporary files. */
    public static Inputs find(List<String> patterns, boolean readTwice, Settings settings, Terminal terminal) {
        Inputs inputs = new Inputs();
        try {
            inputs.add(patterns, terminal);
            if (readTwice) {
                Sources repeatable = Sources.repeatable(inputs.sources, settings.temporaryFolder());
                inputs.found.add(repeatable);
                inputs.sources = repeatable.list();
            }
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
        terminal.noteAny("Passed over what does not look like a document: ", before.passedOver());
        if (stdin >= 0) {
            sources.add(Source.of(terminal.in()).named("stdin"));
            add(patterns.subList(stdin + 1, patterns.size()), terminal);
        }
    }

    public List<Source> sources() {
        return sources;
    }

    @Override
    public void close() {
        found.forEach(Sources::close);
    }
}
