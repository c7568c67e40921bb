package dev.espalier.parse.internal.views;

import org.jspecify.annotations.Nullable;

/** Makes an element a row of a view. */
final class RowStart extends Task {
    private final Gate gate;
    private final Origin own;
    private final @Nullable Origin[] ancestors;
    private final boolean hasLinks;
    private final Backlog backlog;
    private final Collector collector;

    /** Takes the origins of the table's levels after the first. */
    RowStart(
            Gate gate,
            Origin own,
            @Nullable Origin[] ancestors,
            boolean hasLinks,
            Backlog backlog,
            Collector collector) {
        this.gate = gate;
        this.own = own;
        this.ancestors = ancestors;
        this.hasLinks = hasLinks;
        this.backlog = backlog;
        this.collector = collector;
    }

    @Override
    void run() {
        if (gate.condition.fails()) {
            return;
        }
        HeldRow row = backlog.newRow(gate.condition);
        for (int i = 0; i < ancestors.length; i++) {
            Origin ancestor = ancestors[i];
            row.restOn(i + 1, ancestor == null ? null : ancestor.scope());
        }
        boolean isNext = hasLinks && backlog.isEmpty() && row.needsOnlyItsOwnValues();
        row.restOn(0, own.open(row.scopes[0], isNext));
        backlog.add(row, collector.bytes());
    }
}
