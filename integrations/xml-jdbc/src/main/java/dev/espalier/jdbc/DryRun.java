package dev.espalier.jdbc;

import dev.espalier.EspalierException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a load would do.
 *
 * @param newSources the names of the sources that would be read
 * @param alreadyLoaded the names of those that the ledger has
 * @param refusals why some of the new sources would fail: the tables cannot or may not change for them
 * @param changes how the tables that are there would change, in a sentence each
 * @param statements the SQL that would create and change tables, without closing semicolons
 */
public record DryRun(
        List<String> newSources,
        List<String> alreadyLoaded,
        List<EspalierException> refusals,
        List<String> changes,
        List<String> statements) {
    /** Copies the lists. */
    public DryRun {
        newSources = List.copyOf(newSources);
        alreadyLoaded = List.copyOf(alreadyLoaded);
        refusals = List.copyOf(refusals);
        changes = List.copyOf(changes);
        statements = List.copyOf(statements);
    }

    /** Returns the plan as SQL comments, followed by the statements. */
    @Override
    public String toString() {
        Stream<String> plan = Stream.of(
                        Stream.of(
                                "Sources: " + newSources.size() + " new, " + alreadyLoaded.size() + " already loaded"),
                        refusals.stream().map(refusal -> "Fails: " + refusal.getMessage()),
                        changes.stream(),
                        statements.isEmpty() ? Stream.of("The tables stay as they are") : Stream.<String>empty())
                .flatMap(lines -> lines)
                .flatMap(String::lines);
        return Stream.concat(plan.map(line -> "-- " + line), statements.stream().map(statement -> statement + ";"))
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
