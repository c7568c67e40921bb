/** Times whole commands on large inputs of real shapes. */
@NullMarked
package dev.espalier.benchmarks.commands;

import org.jspecify.annotations.NullMarked;
