/** What goes into temporary files: records of numbers and text, and queues that outgrow memory. */
@NullMarked
package dev.espalier.internal.scratch;

import org.jspecify.annotations.NullMarked;
