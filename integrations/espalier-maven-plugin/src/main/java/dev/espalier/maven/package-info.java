/** The goal that generates records in a Maven build. */
@NullMarked
package dev.espalier.maven;

import org.jspecify.annotations.NullMarked;
