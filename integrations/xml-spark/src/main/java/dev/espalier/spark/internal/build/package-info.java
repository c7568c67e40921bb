/** Brings the rows of each document to one task, and hands them to the library's builder. */
@NullMarked
package dev.espalier.spark.internal.build;

import org.jspecify.annotations.NullMarked;
