/** Parses XPath, and brings the part of it that can be streamed into one simple form. */
@NullMarked
package dev.espalier.internal.paths;

import org.jspecify.annotations.NullMarked;
