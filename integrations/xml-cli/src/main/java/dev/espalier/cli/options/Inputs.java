package dev.espalier.cli.options;

import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.Sources;
import dev.espalier.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The documents that a command was given: patterns, and {@code -} for standard input. */
public final class Inputs implements AutoCloseable {

    private List<Source> sources = new ArrayList<>();
    private final List<Sources> found = new ArrayList<>();

    private Inputs() {}

    /**
     * Finds the documents. If they will be read twice, those that come from a pipe are copied to temporary files.
     *
     * @param others the command's other files, which are no documents though they may lie among them
     */
    public static Inputs find(
            List<String> patterns, FileSet others, boolean readTwice, Settings settings, Terminal terminal) {
        Inputs inputs = new Inputs();
        try {
            inputs.add(patterns, settings, terminal);
            if (inputs.sources.removeIf(source -> others.contains(source.name())) && inputs.sources.isEmpty()) {
                throw new EspalierException(
                        "No document matches " + String.join(" ", patterns) + ", other than this command's own files.");
            }
            if (readTwice) {
                inputs.sources = inputs.keep(Sources.repeatable(inputs.sources, settings.temporaryFolder()))
                        .list();
            }
            return inputs;
        } catch (RuntimeException e) {
            inputs.close();
            throw e;
        }
    }

    private void add(List<String> patterns, Settings settings, Terminal terminal) {
        ReadLimits limits = settings.applyTo(ReadLimits.DEFAULT);
        Function<List<String>, Sources> finder = some -> keep(Sources.find(some, limits, settings.temporaryFolder()));
        add(
                0,
                finder.apply(patterns.stream()
                        .filter(pattern -> !pattern.equals("-"))
                        .toList()),
                terminal);
        if (patterns.contains("-")) {
            int place = finder.apply(patterns.subList(0, patterns.indexOf("-")))
                    .list()
                    .size();
            Source piped = Source.of(terminal.in()).named("stdin");
            add(place, keep(Sources.in(List.of(piped), limits, settings.temporaryFolder())), terminal);
        }
    }

    private void add(int place, Sources more, Terminal terminal) {
        sources.addAll(place, more.list());
        terminal.noteAny("Passed over what does not look like a document: ", more.passedOver());
    }

    private Sources keep(Sources open) {
        found.add(open);
        return open;
    }

    public List<Source> sources() {
        return sources;
    }

    @Override
    public void close() {
        found.forEach(Sources::close);
    }
}
