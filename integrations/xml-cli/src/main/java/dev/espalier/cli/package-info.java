/** The {@code espalier} command, written against the public API alone. The packages below this one are no API. */
@NullMarked
package dev.espalier.cli;

import org.jspecify.annotations.NullMarked;
