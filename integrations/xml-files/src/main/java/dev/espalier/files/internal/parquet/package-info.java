/** Parquet, through parquet-java. */
@NullMarked
package dev.espalier.files.internal.parquet;

import org.jspecify.annotations.NullMarked;
