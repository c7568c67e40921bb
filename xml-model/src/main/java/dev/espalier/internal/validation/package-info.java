/** The bridge to the JDK's XSD validator, and the checks that cover for it where it is wrong or slow. */
@NullMarked
package dev.espalier.internal.validation;

import org.jspecify.annotations.NullMarked;
