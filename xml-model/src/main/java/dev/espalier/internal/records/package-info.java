/** What the records and beans of users hold, and which part of a schema each member means. */
@NullMarked
package dev.espalier.internal.records;

import org.jspecify.annotations.NullMarked;
