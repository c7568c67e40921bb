/** The files of an XSD or DTD: finding them without a network, and keeping them. */
@NullMarked
package dev.espalier.internal.bundle;

import org.jspecify.annotations.NullMarked;
