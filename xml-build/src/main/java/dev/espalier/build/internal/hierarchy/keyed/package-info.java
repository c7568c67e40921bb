/** Links the rows of a schema's groups by their generated keys. */
@NullMarked
package dev.espalier.build.internal.hierarchy.keyed;

import org.jspecify.annotations.NullMarked;
