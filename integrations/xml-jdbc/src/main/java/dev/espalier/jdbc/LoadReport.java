package dev.espalier.jdbc;

import dev.espalier.parse.report.Report;
import java.util.List;

/**
 * What a load did.
 *
 * @param flattened the report on the sources that were read
 * @param alreadyLoaded the names of the sources that were passed over because the ledger has them
 * @param replaced the names of the sources that took the place of an earlier version
 * @param changes how the tables that were there have changed, in a sentence each
 */
public record LoadReport(Report flattened, List<String> alreadyLoaded, List<String> replaced, List<String> changes) {
    /** Copies the lists. */
    public LoadReport {
        alreadyLoaded = List.copyOf(alreadyLoaded);
        replaced = List.copyOf(replaced);
        changes = List.copyOf(changes);
    }
}
