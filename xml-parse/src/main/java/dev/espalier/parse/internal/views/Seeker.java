package dev.espalier.parse.internal.views;

/** A state of the automaton that holds in the elements of a frame, on behalf of an origin, while a gate is open. */
record Seeker(State state, Origin origin, Gate gate) {

    Seeker at(State next) {
        return new Seeker(next, origin, gate);
    }
}
