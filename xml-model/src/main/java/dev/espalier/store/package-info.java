/** A directory of named schemas that threads and processes can share. */
@NullMarked
package dev.espalier.store;

import org.jspecify.annotations.NullMarked;
