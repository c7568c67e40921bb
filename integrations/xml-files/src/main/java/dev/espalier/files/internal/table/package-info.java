/** What the formats have in common. */
@NullMarked
package dev.espalier.files.internal.table;

import org.jspecify.annotations.NullMarked;
