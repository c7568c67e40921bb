/** Measures a project's own XML work with JMH, and fails its build when that gets slower. */
@NullMarked
package dev.espalier.baseline;

import org.jspecify.annotations.NullMarked;
