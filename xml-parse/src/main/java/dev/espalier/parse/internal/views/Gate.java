package dev.espalier.parse.internal.views;

import java.util.List;

/** On what condition some paths go on at the current element of a frame. It is shut between elements. */
class Gate {
    Condition condition = Condition.FALSE;

    void shut() {
        condition = Condition.FALSE;
    }

    /** Opens a gate on the condition of any of some others. */
    static final class Merge extends Task {
        final Gate merged = new Gate();
        private final List<Gate> ways;

        Merge(List<Gate> ways) {
            this.ways = ways;
        }

        @Override
        void run() {
            for (Gate way : ways) {
                merged.condition = merged.condition.or(way.condition);
            }
        }
    }
}
