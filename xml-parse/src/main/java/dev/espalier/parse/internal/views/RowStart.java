package dev.espalier.parse.internal.views;

import org.jspecify.annotations.Nullable;

/** Makes an element a row of a view. */
final class RowStart implements Runnable {
    private final Gate gate;
    private final LevelOrigin own;
    private final @Nullable LevelOrigin[] ancestors;
    private final ViewTable table;
    private final ElementFrame frame;
    private final Backlog backlog;
    private final MatchCollector collector;

    /** Takes the origins of the table's levels after the first. */
    RowStart(
            Gate gate,
            LevelOrigin own,
            @Nullable LevelOrigin[] ancestors,
            ViewTable table,
            ElementFrame frame,
            ViewContext context) {
        this.gate = gate;
        this.own = own;
        this.ancestors = ancestors;
        this.table = table;
        this.frame = frame;
        this.backlog = context.backlogs().get(own.level.view);
        this.collector = context.collector();
    }

    @Override
    public void run() {
        Condition condition = table.hasAlternatives ? frame.once(table, gate.condition) : gate.condition;
        if (condition.fails()) {
            return;
        }
        HeldRow row = backlog.newRow(condition);
        for (int i = 0; i < ancestors.length; i++) {
            LevelOrigin ancestor = ancestors[i];
            row.restOn(i + 1, ancestor == null ? null : ancestor.scope());
        }
        boolean isNext = table.nests && backlog.isEmpty() && row.needsOnlyItsOwnValues();
        row.restOn(0, own.open(row.scopes[0], isNext));
        backlog.add(row, collector.bytes());
    }
}
