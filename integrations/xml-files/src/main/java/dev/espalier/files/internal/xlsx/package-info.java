/** Excel workbooks, through fastexcel. */
@NullMarked
package dev.espalier.files.internal.xlsx;

import org.jspecify.annotations.NullMarked;
