/** The one place that opens XML, so that safety settings, limits and error wording are the same everywhere. */
@NullMarked
package dev.espalier.internal.xml;

import org.jspecify.annotations.NullMarked;
