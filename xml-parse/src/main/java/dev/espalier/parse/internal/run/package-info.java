/** Drives a machine over many sources: batches, problems, threads and the report. */
@NullMarked
package dev.espalier.parse.internal.run;

import org.jspecify.annotations.NullMarked;
