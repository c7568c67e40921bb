/** The DataSource V2 table that reads one group or view. */
@NullMarked
package dev.espalier.spark.internal.scan;

import org.jspecify.annotations.NullMarked;
