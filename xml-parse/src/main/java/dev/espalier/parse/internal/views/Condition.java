package dev.espalier.parse.internal.views;

/** Something that later content may still have to decide, such as whether an element has a certain child. */
class Condition {
    static final Condition TRUE = new Condition(Truth.YES);
    static final Condition FALSE = new Condition(Truth.NO);

    /** What is known so far. */
    enum Truth {
        YES,
        NO,
        OPEN
    }

    private Truth truth;

    Condition(Truth truth) {
        this.truth = truth;
    }

    final Truth truth() {
        if (truth == Truth.OPEN) {
            truth = decide();
        }
        return truth;
    }

    /** Works out whether this holds by now. By default only {@link #settle} tells. */
    Truth decide() {
        return Truth.OPEN;
    }

    final void settle(boolean holds) {
        truth = holds ? Truth.YES : Truth.NO;
    }

    final boolean holds() {
        return truth() == Truth.YES;
    }

    final boolean fails() {
        return truth() == Truth.NO;
    }

    /** Returns an equivalent condition without the parts that are decided, so that many rows can share it. */
    Condition reduced() {
        return truth() == Truth.OPEN ? this : holds() ? TRUE : FALSE;
    }

    static Condition of(boolean holds) {
        return holds ? TRUE : FALSE;
    }

    final Condition not() {
        Condition opposite = this;
        return truth() != Truth.OPEN
                ? of(fails())
                : new Condition(Truth.OPEN) {
                    @Override
                    Truth decide() {
                        return opposite.truth() == Truth.OPEN
                                ? Truth.OPEN
                                : of(opposite.fails()).truth();
                    }
                };
    }

    final Condition and(Condition other) {
        return combine(other, Truth.NO);
    }

    final Condition or(Condition other) {
        return combine(other, Truth.YES);
    }

    @SuppressWarnings("ReferenceEquality")
    private Condition combine(Condition other, Truth decisive) {
        if (other == this || truth == decisive || (other.truth != Truth.OPEN && other.truth != decisive)) {
            return this;
        }
        return truth != Truth.OPEN || other.truth == decisive ? other : new Pair(this, other, decisive);
    }

    /** Two conditions, either of which decides by having a certain truth. */
    private static final class Pair extends Condition {
        private final Truth decisive;
        private Condition left;
        private Condition right;

        Pair(Condition left, Condition right, Truth decisive) {
            super(Truth.OPEN);
            this.left = left;
            this.right = right;
            this.decisive = decisive;
        }

        @Override
        Truth decide() {
            Truth first = left.truth();
            Truth second = first == decisive ? first : right.truth();
            if (second != decisive && (first == Truth.OPEN || second == Truth.OPEN)) {
                return Truth.OPEN;
            }
            left = TRUE;
            right = TRUE;
            return second;
        }

        @Override
        Condition reduced() {
            if (truth() != Truth.OPEN) {
                return super.reduced();
            }
            return left.truth() != Truth.OPEN ? right.reduced() : right.truth() != Truth.OPEN ? left.reduced() : this;
        }
    }

    /** Holds if the path of a predicate has a match. */
    static final class Found extends Condition {
        private final MatchScope scope;

        Found(MatchScope scope) {
            super(Truth.OPEN);
            this.scope = scope;
        }

        @Override
        Truth decide() {
            MatchCell cell = scope.cells[0];
            if (cell != null && cell.size() > 0) {
                return Truth.YES;
            }
            if (cell != null && cell.isWaiting()) {
                return Truth.OPEN;
            }
            if (scope.open && cell != null && cell.sealed) {
                cell.used = true;
                return Truth.NO;
            }
            return scope.open ? Truth.OPEN : Truth.NO;
        }
    }
}
