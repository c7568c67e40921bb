/** Binds the records and beans of users to views and groups, once, and then makes them from rows. */
@NullMarked
package dev.espalier.parse.internal.records;

import org.jspecify.annotations.NullMarked;
