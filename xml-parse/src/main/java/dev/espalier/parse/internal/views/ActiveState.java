package dev.espalier.parse.internal.views;

import java.util.List;

/** A state of the automaton that holds in the elements of a frame, on behalf of an origin, while a gate is open. */
record ActiveState(PathState state, LevelOrigin origin, Gate gate) {

    ActiveState at(PathState next) {
        return new ActiveState(next, origin, gate);
    }

    /** Marks targets as having had their last match, if the paths that lead to them are certain by now. */
    void seal(List<PathTarget> targets) {
        for (int i = 0; i < targets.size() && gate.condition.holds(); i++) {
            origin.cell(targets.get(i)).sealed = true;
        }
    }
}
