package dev.espalier.parse.internal.views;

/** Starts to collect the values of an element that may turn out to be a row's ancestor. */
final class AncestorStart extends Task {
    private final Gate gate;
    private final Origin origin;
    private final SpareScopes spares;

    AncestorStart(Gate gate, Origin origin, SpareScopes spares) {
        this.gate = gate;
        this.origin = origin;
        this.spares = spares;
    }

    @Override
    void run() {
        if (origin.scope() == null && !gate.condition.fails()) {
            origin.open(spares.take(origin.level), false);
        }
    }
}
