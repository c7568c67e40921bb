/** Denormalizes the groups of a schema into one. */
@NullMarked
package dev.espalier.parse.internal.wide;

import org.jspecify.annotations.NullMarked;
