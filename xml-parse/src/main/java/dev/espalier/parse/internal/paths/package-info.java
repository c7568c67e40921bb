/** The streamable part of XPath: parsed, and checked against a schema. */
@NullMarked
package dev.espalier.parse.internal.paths;

import org.jspecify.annotations.NullMarked;
