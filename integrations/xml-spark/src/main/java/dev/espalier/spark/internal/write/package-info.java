/** Writes folders of files from many tasks, all or nothing. */
@NullMarked
package dev.espalier.spark.internal.write;

import org.jspecify.annotations.NullMarked;
