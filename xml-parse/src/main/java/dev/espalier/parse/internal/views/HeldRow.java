package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** An element that is a row if a condition holds, with a scope for each level of its table that exists. */
final class HeldRow {
    final @Nullable MatchScope[] scopes;
    Condition condition;

    HeldRow(Condition condition, @Nullable MatchScope[] scopes) {
        this.condition = condition;
        this.scopes = scopes;
    }

    void restOn(int level, @Nullable MatchScope scope) {
        if (scope != null) {
            scope.wanted = true;
        }
        scopes[level] = scope;
    }

    /** Returns whether the row can be written or dropped. */
    boolean isSettled() {
        return !requireNonNull(scopes[0]).open && (condition.fails() || needsOnlyItsOwnValues());
    }

    /** Returns whether it is a row for certain, and has the values of its ancestors. */
    boolean needsOnlyItsOwnValues() {
        boolean certain = condition.holds();
        for (int i = 1; i < scopes.length && certain; i++) {
            MatchScope ancestor = scopes[i];
            certain = ancestor == null || ancestor.isSettled();
        }
        return certain;
    }
}
