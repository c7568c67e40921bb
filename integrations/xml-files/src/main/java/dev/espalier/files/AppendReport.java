package dev.espalier.files;

import dev.espalier.parse.report.Report;
import java.util.List;

/**
 * What {@link TableFolder#append} did.
 *
 * @param flattened the report on the sources that were read
 * @param alreadyLoaded the names of the sources that were passed over because the folder has them
 * @param replaced the names of the sources that took the place of an earlier version
 * @param changes how the tables changed, in a sentence each
 */
public record AppendReport(Report flattened, List<String> alreadyLoaded, List<String> replaced, List<String> changes) {
    /** Copies the lists. */
    public AppendReport {
        alreadyLoaded = List.copyOf(alreadyLoaded);
        replaced = List.copyOf(replaced);
        changes = List.copyOf(changes);
    }
}
