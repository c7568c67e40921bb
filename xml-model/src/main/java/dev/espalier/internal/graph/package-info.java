/** The element graph that every importer produces: one node per type, cycles allowed. */
@NullMarked
package dev.espalier.internal.graph;

import org.jspecify.annotations.NullMarked;
