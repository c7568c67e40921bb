package dev.espalier.parse.internal.views;

import dev.espalier.Column;
import dev.espalier.ValueType;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.path.Comparison;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.Step;
import dev.espalier.parse.internal.objects.ClassRule;
import org.jspecify.annotations.Nullable;

/**
 * The end of a column's or a predicate's path.
 *
 * @param index its place among the targets of its level
 * @param position the place of its column in the table
 * @param column its name, the type of each match, and its path as errors show it
 * @param needsText false if it is enough to know that there is a match
 * @param path the path that ends here
 * @param comparison what a match must pass, if anything
 * @param nested the table whose rows the matches are, if any
 * @param mapping makes the value of an object's member of each match, if the rows are objects
 * @param rule reads each match, if the pick is {@link Pick#OBJECT}
 */
record PathTarget(
        int index,
        int position,
        Column column,
        Pick pick,
        String separator,
        boolean needsText,
        NodePath path,
        @Nullable Comparison comparison,
        @Nullable ViewTable nested,
        @Nullable ValueMapping mapping,
        @Nullable ClassRule rule) {

    /** Returns the end of a predicate's path. */
    static PathTarget ofPredicate(Column column, Step.Has has) {
        boolean ownText = has.path().ownText();
        Comparison comparison = has.comparison();
        return new PathTarget(
                0, -1, column, Pick.FIRST, "", comparison != null || ownText, has.path(), comparison, null, null, null);
    }

    /** Returns whether it takes a match's text to tell that it is one. */
    boolean testsText() {
        return comparison != null || path.ownText();
    }

    /** Returns whether a match may turn out not to fit. */
    boolean isTyped() {
        return pick.isOwnElement()
                || (mapping != null && !mapping.takesAnyText())
                || (nested == null && column.type().valueType() != ValueType.STRING);
    }
}
