/** CSV, through FastCSV. */
@NullMarked
package dev.espalier.files.internal.csv;

import org.jspecify.annotations.NullMarked;
