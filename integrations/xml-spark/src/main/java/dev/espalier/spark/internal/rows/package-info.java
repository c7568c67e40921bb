/** Groups and batches in Spark's types. */
@NullMarked
package dev.espalier.spark.internal.rows;

import org.jspecify.annotations.NullMarked;
