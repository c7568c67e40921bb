package dev.espalier.spark.internal.input;

import dev.espalier.parse.Flattener;
import dev.espalier.spark.internal.files.FileRun;
import dev.espalier.spark.internal.files.HadoopFiles;
import java.io.Serializable;

/**
 * All that a task needs besides its files.
 *
 * @param setsDataAside whether a bad value or file is passed over, where it would otherwise fail the job
 */
public record Reading(Shipped<HadoopFiles> hadoop, Shipped<Flattener> flattener, boolean setsDataAside)
        implements Serializable {
    /** Starts to pull the batches of some files. */
    public RunReader open(FileRun run) {
        return new RunReader(flattener.get(), run.sources(hadoop.get()), run.firstOrdinal(), setsDataAside);
    }
}
