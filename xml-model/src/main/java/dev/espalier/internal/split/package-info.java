/** Reads one large document on several threads. */
@NullMarked
package dev.espalier.internal.split;

import org.jspecify.annotations.NullMarked;
