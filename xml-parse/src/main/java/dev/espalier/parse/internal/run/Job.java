package dev.espalier.parse.internal.run;

import dev.espalier.internal.threads.Workers;

/** All that the passes of one run have in common. */
record Job(Program program, Tables tables, RunSettings settings, Workers workers, Spares spares) {}
