package dev.espalier.ledger;

import dev.espalier.parse.report.Report;
import java.util.List;

/**
 * What running a {@link LoadPlan} did with its new sources.
 *
 * @param flattened the report on the sources that were read
 * @param replaced the names of the sources that took the place of an earlier version
 */
public record LoadOutcome(Report flattened, List<String> replaced) {
    /** Copies the names. */
    public LoadOutcome {
        replaced = List.copyOf(replaced);
    }
}
