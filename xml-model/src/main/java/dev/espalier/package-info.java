/** The vocabulary that every part shares: sources, groups, columns, types, limits and errors. */
@NullMarked
package dev.espalier;

import org.jspecify.annotations.NullMarked;
