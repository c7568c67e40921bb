/** Reads batches, maps, records and beans alike, as tables of indexed rows. */
@NullMarked
package dev.espalier.build.internal.rows;

import org.jspecify.annotations.NullMarked;
