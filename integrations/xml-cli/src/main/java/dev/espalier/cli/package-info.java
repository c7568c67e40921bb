/** The {@code espalier} command and its file formats, written against the public API alone. */
@NullMarked
package dev.espalier.cli;

import org.jspecify.annotations.NullMarked;
