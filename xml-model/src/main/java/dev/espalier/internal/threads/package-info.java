/** The threads that flattening and building share their work with. */
@NullMarked
package dev.espalier.internal.threads;

import org.jspecify.annotations.NullMarked;
