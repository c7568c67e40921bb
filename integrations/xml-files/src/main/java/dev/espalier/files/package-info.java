/** Tables as files: a folder in CSV, JSON Lines, Parquet or xlsx that takes the rows of a run and gives them back. */
@NullMarked
package dev.espalier.files;

import org.jspecify.annotations.NullMarked;
