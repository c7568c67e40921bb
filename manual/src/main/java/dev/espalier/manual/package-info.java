/** Checks what the manual says. Modules with a class path of their own use it in their tests. */
@NullMarked
package dev.espalier.manual;

import org.jspecify.annotations.NullMarked;
