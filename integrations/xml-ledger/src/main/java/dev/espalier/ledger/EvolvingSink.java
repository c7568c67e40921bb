package dev.espalier.ledger;

import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.LedgerSink;
import java.util.Optional;

/** A sink with a ledger whose tables can change for a source, if it is handed the source rather than its rows. */
public interface EvolvingSink extends LedgerSink {
    /**
     * Loads a source and commits it together with any change to the tables. Returns nothing if the ledger has it.
     *
     * @param flattener has the policies and limits; its schema is joined with that of the tables
     * @throws StoreException if the failure is not the source's
     */
    Optional<Report> load(Source source, Flattener flattener);
}
