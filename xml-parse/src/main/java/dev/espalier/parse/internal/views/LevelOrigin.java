package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A level whose paths start at the elements of a frame. It holds the scope of the current one, and is open with it. */
final class LevelOrigin extends Gate {
    final PathLevel level;
    private final String source;

    /** What its paths do at the element itself. */
    Runnable[] tasks = {};

    private @Nullable MatchScope scope;

    LevelOrigin(PathLevel level, String source) {
        this.level = level;
        this.source = source;
    }

    /** Returns an origin that is open for good. */
    static LevelOrigin of(MatchScope scope) {
        LevelOrigin origin = new LevelOrigin(scope.level, scope.source);
        origin.scope = scope;
        origin.condition = Condition.TRUE;
        return origin;
    }

    /**
     * Starts the paths at the current element.
     *
     * @param used a scope that no row needs any more, if there is one
     * @param isNext as in {@link MatchScope#isNext}
     */
    MatchScope open(@Nullable MatchScope used, boolean isNext) {
        MatchScope opened = used != null ? used.reopen() : new MatchScope(level, source);
        opened.isNext = isNext;
        scope = opened;
        condition = Condition.TRUE;
        for (Runnable task : tasks) {
            task.run();
        }
        return opened;
    }

    /** Returns the scope, or null if it is shut. */
    @Nullable
    MatchScope scope() {
        return scope;
    }

    boolean isNext() {
        return scope != null && scope.isNext;
    }

    MatchCell cell(PathTarget target) {
        return requireNonNull(scope).cell(target);
    }

    /** Notes the element's end tag, and returns whether that may have settled a row. */
    boolean endScope(NameBindings names) {
        if (scope == null) {
            return false;
        }
        scope.open = false;
        if (scope.wanted || level.use == PathLevel.Use.PREDICATE) {
            names.confirm(level);
        }
        return level.use != PathLevel.Use.NESTED_ROW;
    }

    void shut(SpareScopes spares) {
        if (scope != null && level.isAwaited()) {
            scope.recheck();
            if (level.use == PathLevel.Use.ANCESTOR && !scope.wanted) {
                spares.add(scope);
            }
        }
        scope = null;
        condition = Condition.FALSE;
    }
}
