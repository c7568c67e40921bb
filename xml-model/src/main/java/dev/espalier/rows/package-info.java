/** Typed rows in columnar batches: what flattening produces and building consumes. */
@NullMarked
package dev.espalier.rows;

import org.jspecify.annotations.NullMarked;
