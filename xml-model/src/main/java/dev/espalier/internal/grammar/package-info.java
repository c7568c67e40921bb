/** What importing an XSD and importing a DTD have in common. */
@NullMarked
package dev.espalier.internal.grammar;

import org.jspecify.annotations.NullMarked;
