/** Composes nested documents from rows and fragments. */
@NullMarked
package dev.espalier.build;

import org.jspecify.annotations.NullMarked;
