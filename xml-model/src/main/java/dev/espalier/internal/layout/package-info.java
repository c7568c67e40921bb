/** Turns an element graph into named groups and columns, within the limits. */
@NullMarked
package dev.espalier.internal.layout;

import org.jspecify.annotations.NullMarked;
