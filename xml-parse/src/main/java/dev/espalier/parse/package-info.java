/** Documents to rows. Start at {@link dev.espalier.parse.Flattener}. */
@NullMarked
package dev.espalier.parse;

import org.jspecify.annotations.NullMarked;
