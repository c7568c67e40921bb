/** Generates Java records from a schema; start at {@link dev.espalier.codegen.RecordGenerator}. */
@NullMarked
package dev.espalier.codegen;

import org.jspecify.annotations.NullMarked;
