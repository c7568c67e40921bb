package dev.espalier.build.internal.hierarchy.index;

import dev.espalier.ScratchSpace;

/** The bytes of memory that one build may use for sorting, and the temporary files for what is beyond them. */
public record SortSpace(long budget, ScratchSpace files) {}
