/** Writes documents: namespaces, indentation, encodings and destinations. */
@NullMarked
package dev.espalier.build.internal.write;

import org.jspecify.annotations.NullMarked;
