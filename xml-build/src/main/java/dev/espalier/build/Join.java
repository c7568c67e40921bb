package dev.espalier.build;

import dev.espalier.build.internal.compose.xpath.JoinPath;
import dev.espalier.build.internal.rows.InputTable;

/** One join as it was asked for. Its index counts from 0. */
record Join(int index, String path, InputTable rows, Fragment fragment, JoinOptions options) {
    JoinPath parsePath() {
        return new JoinPath(path, options.keyColumns());
    }

    @Override
    public String toString() {
        return "join " + (index + 1) + " (" + fragment + ")";
    }
}
