/** JSON Lines, through Jackson. */
@NullMarked
package dev.espalier.files.internal.jsonl;

import org.jspecify.annotations.NullMarked;
