/** Reads elements straight into objects, for classes whose members say exactly where they are. */
@NullMarked
package dev.espalier.parse.internal.objects;

import org.jspecify.annotations.NullMarked;
