/** Reads one large document on several threads. */
@NullMarked
package dev.espalier.parse.internal.split;

import org.jspecify.annotations.NullMarked;
