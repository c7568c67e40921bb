/** Columnar storage, and the conversions between a value and its XML spelling. */
@NullMarked
package dev.espalier.internal.cells;

import org.jspecify.annotations.NullMarked;
