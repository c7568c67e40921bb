package dev.espalier.parse;

import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import java.util.List;

/**
 * All that a {@link RecordReader} has read, in memory.
 *
 * @param list the objects, in document order
 * @param rejects what was set aside, if the reader's options ask for that
 * @param report what the run did; its rows are the objects
 * @param <T> the class of the objects
 */
public record Records<T>(List<T> list, List<Reject> rejects, Report report) {
    /** Copies the lists. */
    public Records {
        list = List.copyOf(list);
        rejects = List.copyOf(rejects);
    }
}
