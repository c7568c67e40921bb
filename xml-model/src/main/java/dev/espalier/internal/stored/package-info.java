/** The JSON in which schemas are stored. Every word of it is spelled out by hand, so no refactoring can change it. */
@NullMarked
package dev.espalier.internal.stored;

import org.jspecify.annotations.NullMarked;
