package dev.espalier.parse.internal.views;

import dev.espalier.Column;
import dev.espalier.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * The end of a column's or a predicate's path.
 *
 * @param index its place among the targets of its level
 * @param position the place of its column in the table
 * @param column its name, the type of each match, and its path as errors show it
 * @param needsText false if it is enough to know that there is a match
 * @param literal the text that a match must have, if any
 * @param nested the table whose rows the matches are, if any
 * @param items the group that takes a row for each match, or -1
 */
record Target(
        int index,
        int position,
        Column column,
        Pick pick,
        String separator,
        boolean needsText,
        @Nullable String literal,
        @Nullable Table nested,
        int items) {

    /** Returns the end of a predicate's path, where a match must have some text if that is not null. */
    static Target ofPredicate(Column column, @Nullable String literal) {
        return new Target(0, -1, column, Pick.FIRST, "", literal != null, literal, null, -1);
    }

    /** Returns whether its column {@linkplain Links links} to rows of another table. */
    boolean links() {
        return nested != null || items >= 0;
    }

    boolean isTyped() {
        return nested == null && column.type().valueType() != ValueType.STRING;
    }
}
