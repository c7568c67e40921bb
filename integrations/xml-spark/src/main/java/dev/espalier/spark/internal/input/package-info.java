/** What a job reads and how: its options, its schema, and what of those travels to the executors. */
@NullMarked
package dev.espalier.spark.internal.input;

import org.jspecify.annotations.NullMarked;
