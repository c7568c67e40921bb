package dev.espalier.parse.internal.views;

import dev.espalier.Column;
import dev.espalier.ValueType;
import dev.espalier.internal.binding.ValueMapping;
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
 * @param mapping makes the value of an object's member of each match, if the rows are objects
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
        @Nullable ValueMapping mapping) {

    /** Returns the end of a predicate's path, where a match must have some text if that is not null. */
    static Target ofPredicate(Column column, @Nullable String literal) {
        return new Target(0, -1, column, Pick.FIRST, "", literal != null, literal, null, null);
    }

    /** Returns whether a match may turn out not to fit. */
    boolean isTyped() {
        return pick == Pick.PLACE
                || (mapping != null && !mapping.takesAnyText())
                || (nested == null && column.type().valueType() != ValueType.STRING);
    }
}
