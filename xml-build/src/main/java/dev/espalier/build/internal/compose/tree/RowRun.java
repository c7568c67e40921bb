package dev.espalier.build.internal.compose.tree;

import org.jspecify.annotations.Nullable;

/** Neighbours that one template makes from some rows. However many they are, this is their only object. */
public final class RowRun implements TreeContent {
    final Template template;
    final int from;
    final int to;
    private final int @Nullable [] rows;

    /** Refers to a stretch of an array of row indexes. */
    public RowRun(Template template, int[] rows, int from, int to) {
        this.template = template;
        this.rows = rows;
        this.from = from;
        this.to = to;
    }

    RowRun(Template template, int row) {
        this.template = template;
        this.rows = null;
        this.from = row;
        this.to = row + 1;
    }

    /** Returns the row at a position. The array goes on with the rows of later runs, so those are prefetched too. */
    int row(int position) {
        if (rows == null) {
            return position;
        }
        if (position % Template.BLOCK == 0) {
            template.prefetch(rows, position, Math.min(position + Template.BLOCK, rows.length));
        }
        return rows[position];
    }
}
