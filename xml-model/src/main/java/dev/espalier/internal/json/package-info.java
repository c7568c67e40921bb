/** Reads JSON and JSON Lines as the events of elements, so that one engine serves both formats. */
@NullMarked
package dev.espalier.internal.json;

import org.jspecify.annotations.NullMarked;
