/** Where the values of mappings and fragments come from: columns, constants, formats, fallbacks and XPath. */
@NullMarked
package dev.espalier.build.internal.values;

import org.jspecify.annotations.NullMarked;
