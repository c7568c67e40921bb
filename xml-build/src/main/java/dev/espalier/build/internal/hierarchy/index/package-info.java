/** Rows sorted under the keys of their parents, in memory and past a budget in temporary files. */
@NullMarked
package dev.espalier.build.internal.hierarchy.index;

import org.jspecify.annotations.NullMarked;
