/** Holds what must wait, in order, on disk if it outgrows its budget. */
@NullMarked
package dev.espalier.parse.internal.spool;

import org.jspecify.annotations.NullMarked;
