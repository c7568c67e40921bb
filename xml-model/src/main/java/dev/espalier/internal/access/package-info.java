/** The way from Espalier's own modules to what its public types hide. */
@NullMarked
package dev.espalier.internal.access;

import org.jspecify.annotations.NullMarked;
