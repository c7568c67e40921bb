/** Turns users' own tables into linked rows, as a mapping says. */
@NullMarked
package dev.espalier.build.internal.hierarchy.mapped;

import org.jspecify.annotations.NullMarked;
