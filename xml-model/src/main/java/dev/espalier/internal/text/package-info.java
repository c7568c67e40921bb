/** Small helpers for error messages and paths. */
@NullMarked
package dev.espalier.internal.text;

import org.jspecify.annotations.NullMarked;
