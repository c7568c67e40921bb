/** The one path language: its parser, and the resolver that follows paths through a schema's graph. */
@NullMarked
package dev.espalier.internal.path;

import org.jspecify.annotations.NullMarked;
