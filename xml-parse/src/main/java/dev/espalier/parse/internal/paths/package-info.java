/** Checks paths against a schema, and finds the namespaces and types along them. */
@NullMarked
package dev.espalier.parse.internal.paths;

import org.jspecify.annotations.NullMarked;
