/** One class for each command. It reads its options, calls the library and prints the result. */
@NullMarked
package dev.espalier.cli.command;

import org.jspecify.annotations.NullMarked;
