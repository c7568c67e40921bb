/** Runs views: an automaton over their paths, and rows that wait until their values are certain. */
@NullMarked
package dev.espalier.parse.internal.views;

import org.jspecify.annotations.NullMarked;
