/** Opens documents in whichever format a schema describes. */
@NullMarked
package dev.espalier.internal.input;

import org.jspecify.annotations.NullMarked;
