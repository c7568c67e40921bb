/** What users do to a graph before it is laid out. */
@NullMarked
package dev.espalier.internal.shaping;

import org.jspecify.annotations.NullMarked;
