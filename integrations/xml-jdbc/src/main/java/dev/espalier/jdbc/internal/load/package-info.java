/** Makes tables, fills them and keeps the catalog on them. */
@NullMarked
package dev.espalier.jdbc.internal.load;

import org.jspecify.annotations.NullMarked;
