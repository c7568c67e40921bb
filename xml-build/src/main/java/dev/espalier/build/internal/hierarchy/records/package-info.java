/** Turns the records and beans of users into the rows of a schema. */
@NullMarked
package dev.espalier.build.internal.hierarchy.records;

import org.jspecify.annotations.NullMarked;
