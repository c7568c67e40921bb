/** Imports XML Schema through XSOM, and compiles the same files for validation. */
@NullMarked
package dev.espalier.internal.xsd;

import org.jspecify.annotations.NullMarked;
