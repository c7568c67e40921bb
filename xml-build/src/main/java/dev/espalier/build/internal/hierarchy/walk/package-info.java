/** The one walk that turns linked rows into elements, and the XML and JSON that it can write. */
@NullMarked
package dev.espalier.build.internal.hierarchy.walk;

import org.jspecify.annotations.NullMarked;
