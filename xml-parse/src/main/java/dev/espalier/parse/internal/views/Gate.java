package dev.espalier.parse.internal.views;

/** On what condition some paths go on at the current element of a frame. It is shut between elements. */
class Gate {
    Condition condition = Condition.FALSE;
}
