/** Infers an element graph from XML or JSON samples, through statistics that do not depend on their order. */
@NullMarked
package dev.espalier.internal.sample;

import org.jspecify.annotations.NullMarked;
