/** The one model of a user's record or bean, which reading, mapping rows, building and composing all follow. */
@NullMarked
package dev.espalier.internal.binding;

import org.jspecify.annotations.NullMarked;
