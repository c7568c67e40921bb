package dev.espalier.parse.internal.views;

/** On what condition some paths go on at the current element of a frame. It is shut between elements. */
class Gate {
    Condition condition = Condition.FALSE;

    /** Opens a gate on the condition of either of two others. */
    static final class Either extends Task {
        final Gate gate = new Gate();
        private final Gate one;
        private final Gate other;

        Either(Gate one, Gate other) {
            this.one = one;
            this.other = other;
        }

        @Override
        void run() {
            gate.condition = one.condition.or(other.condition);
        }
    }
}
