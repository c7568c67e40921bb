/** The benchmarks of a baseline, which are public only because JMH needs that. */
@NullMarked
package dev.espalier.baseline.internal;

import org.jspecify.annotations.NullMarked;
