/** What a run does with problems, and what it tells about itself. */
@NullMarked
package dev.espalier.parse.report;

import org.jspecify.annotations.NullMarked;
