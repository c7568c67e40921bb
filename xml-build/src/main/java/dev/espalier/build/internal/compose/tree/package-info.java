/** A document under construction, whose nodes refer to a template and a row instead of holding values. */
@NullMarked
package dev.espalier.build.internal.compose.tree;

import org.jspecify.annotations.NullMarked;
