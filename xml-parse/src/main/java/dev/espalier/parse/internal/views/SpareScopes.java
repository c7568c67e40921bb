package dev.espalier.parse.internal.views;

import org.jspecify.annotations.Nullable;

/** Scopes to use again: of nested rows that are written, and of elements that turned out to be no row's ancestor. */
final class SpareScopes {
    private final @Nullable Scope[] byLevel;

    SpareScopes(int levels) {
        this.byLevel = new Scope[levels];
    }

    void add(Scope scope) {
        scope.nextSpare = byLevel[scope.level.id];
        byLevel[scope.level.id] = scope;
    }

    @Nullable
    Scope take(Level level) {
        Scope scope = byLevel[level.id];
        if (scope != null) {
            byLevel[level.id] = scope.nextSpare;
            scope.nextSpare = null;
        }
        return scope;
    }
}
