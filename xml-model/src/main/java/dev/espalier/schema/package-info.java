/** Hierarchical schemas: where they come from, how they are shaped and how they are kept. */
@NullMarked
package dev.espalier.schema;

import org.jspecify.annotations.NullMarked;
