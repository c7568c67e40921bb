package dev.espalier.build;

import dev.espalier.build.internal.rows.Table;
import dev.espalier.build.internal.xpath.JoinPath;

/** One join as it was asked for. Its index counts from 0. */
record Join(int index, String path, Table rows, Fragment fragment, JoinOptions options) {
    JoinPath parsePath() {
        return new JoinPath(path, options.keyColumns());
    }

    @Override
    public String toString() {
        return "join " + (index + 1) + " (" + fragment + ")";
    }
}
