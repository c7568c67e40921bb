/** The patterns behind {@link dev.espalier.ValueFormat}. */
@NullMarked
package dev.espalier.internal.format;

import org.jspecify.annotations.NullMarked;
