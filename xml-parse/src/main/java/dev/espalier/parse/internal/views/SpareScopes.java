package dev.espalier.parse.internal.views;

import org.jspecify.annotations.Nullable;

/** Scopes to use again: of nested rows that are written, and of elements that turned out to be no row's ancestor. */
final class SpareScopes {
    private final @Nullable MatchScope[] byLevel;

    SpareScopes(int levels) {
        this.byLevel = new MatchScope[levels];
    }

    void add(MatchScope scope) {
        scope.nextSpare = byLevel[scope.level.id];
        byLevel[scope.level.id] = scope;
    }

    @Nullable
    MatchScope take(PathLevel level) {
        MatchScope scope = byLevel[level.id];
        if (scope != null) {
            byLevel[level.id] = scope.nextSpare;
            scope.nextSpare = null;
        }
        return scope;
    }
}
