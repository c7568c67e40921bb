/** Finds documents on Hadoop's file systems, numbers them and divides them among tasks. */
@NullMarked
package dev.espalier.spark.internal.files;

import org.jspecify.annotations.NullMarked;
