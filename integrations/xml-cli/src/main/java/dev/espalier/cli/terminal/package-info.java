/** The standard streams, and what is reported on them. */
@NullMarked
package dev.espalier.cli.terminal;

import org.jspecify.annotations.NullMarked;
