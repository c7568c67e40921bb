/** Imports DTDs through the JDK's SAX parser. */
@NullMarked
package dev.espalier.internal.dtd;

import org.jspecify.annotations.NullMarked;
