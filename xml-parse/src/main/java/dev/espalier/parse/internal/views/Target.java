package dev.espalier.parse.internal.views;

import dev.espalier.Column;
import dev.espalier.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * The end of a column's or a predicate's path.
 *
 * @param index its place among the targets of its level
 * @param column its name, the type of each match, and its path as errors show it
 * @param needsText false if it is enough to know that there is a match
 * @param literal the text that a match must have, if any
 * @param nested the table whose rows the matches are, if any
 */
record Target(
        int index,
        Column column,
        Pick pick,
        String separator,
        boolean needsText,
        @Nullable String literal,
        @Nullable Table nested) {

    boolean isTyped() {
        return column.type().valueType() != ValueType.STRING;
    }
}
