/** The descriptions of a schema that the command prints: a tree, JSON, a diagram, a map and a web page. */
@NullMarked
package dev.espalier.cli.describe;

import org.jspecify.annotations.NullMarked;
