/** Reads XML as typed, keyed DataFrames on Apache Spark, and builds documents from DataFrames. */
@NullMarked
package dev.espalier.spark;

import org.jspecify.annotations.NullMarked;
