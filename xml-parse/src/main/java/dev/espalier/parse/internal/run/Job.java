package dev.espalier.parse.internal.run;

/** All that the passes of one run have in common. */
record Job(Program program, Tables tables, Settings settings, Workers workers) {}
