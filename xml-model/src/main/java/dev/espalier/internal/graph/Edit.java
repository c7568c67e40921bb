package dev.espalier.internal.graph;

/**
 * One thing that a user does to a graph. Edits are saved with a schema and applied again when its source is updated.
 *
 * @param path an absolute path, or empty for {@link Action#ALL_TEXT}
 * @param argument the new name, the name of the new {@link ValueType}, or empty
 */
public record Edit(Action action, String path, String argument) {
    /** What an edit does. */
    public enum Action {
        SELECT,
        EXCLUDE,
        RENAME,
        RETYPE,
        REPEAT,
        ALL_TEXT
    }

    /** Returns whether documents lose content through this edit. */
    public boolean prunes() {
        return action == Action.SELECT || action == Action.EXCLUDE;
    }
}
