package dev.espalier.internal.graph;

import java.util.List;
import java.util.Locale;

/**
 * One thing that a user does to a graph. Edits are saved with a schema and applied again when its source is updated.
 *
 * @param path an absolute path, or empty for what applies to the whole graph
 * @param argument the new name, the new type as users write it, or empty
 */
public record Edit(Action action, String path, String argument) {
    /** What an edit does. */
    public enum Action {
        SELECT,
        EXCLUDE,
        RENAME,
        RETYPE,
        REPEAT,
        ALL_TEXT,
        AS_XML,
        NAMES_AS_DATA,
        NAMES_AS_COLUMNS,
        OPEN_WILDCARDS,
        ENVELOPE_COLUMN,
        INFER_TYPES,
        PREFIX
    }

    /** Returns what the last of some edits puts before the names of groups. */
    public static String tablePrefix(List<Edit> edits) {
        return edits.stream()
                .filter(edit -> edit.action == Action.PREFIX)
                .map(Edit::argument)
                .reduce("", (earlier, last) -> last);
    }

    /** Returns the paths of the elements that inference must not take for maps. */
    public static List<String> records(List<Edit> edits) {
        return edits.stream()
                .filter(edit -> edit.action == Action.NAMES_AS_COLUMNS)
                .map(Edit::path)
                .toList();
    }

    /** Returns whether documents lose content through this edit. */
    public boolean prunes() {
        return action == Action.SELECT || action == Action.EXCLUDE;
    }

    /** Returns how a message says what it does to its path. */
    public String verb() {
        return switch (action) {
            case AS_XML -> "keep as XML";
            case NAMES_AS_DATA -> "make data of the names in";
            case NAMES_AS_COLUMNS -> "make columns of the names in";
            default -> action.name().toLowerCase(Locale.ROOT);
        };
    }

    /** Returns whether it changes which paths there are, so that others can only be understood after it. */
    public boolean reshapes() {
        return action == Action.AS_XML || action == Action.NAMES_AS_DATA;
    }
}
