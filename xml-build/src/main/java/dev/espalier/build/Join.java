package dev.espalier.build;

import dev.espalier.build.internal.compose.xpath.JoinPath;
import dev.espalier.build.internal.rows.InputTable;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One join or edit as it was asked for.
 *
 * @param index its place among them, from 0
 * @param fragment what a row becomes; for {@link Action#SET}, just text
 */
record Join(int index, Action action, String path, InputTable rows, Fragment fragment, JoinOptions options) {
    /** What a row does to the node that it selects. */
    enum Action {
        JOIN,
        SET,
        REPLACE,
        REMOVE
    }

    /** A path whose last step names an attribute of what the rest selects. */
    private static final Pattern TO_ATTRIBUTE =
            Pattern.compile("(?s)([^|]*[^/\\s|])\\s*+/\\s*+@([^\\s/\\[\\]()*|'\"]++)\\s*+");

    /** Returns the attribute that is set. It may be missing, so the path is followed only as far as its element. */
    Optional<String> attribute() {
        return toAttribute().map(parts -> parts.group(2));
    }

    private Optional<Matcher> toAttribute() {
        return Optional.of(TO_ATTRIBUTE.matcher(path)).filter(parts -> action == Action.SET && parts.matches());
    }

    JoinPath parsePath() {
        return new JoinPath(toAttribute().map(parts -> parts.group(1)).orElse(path), options.keyColumns());
    }

    /** Returns what messages call the node that a row selects. */
    String role() {
        return action == Action.JOIN ? "parent" : "target";
    }

    static String describe(int index, Action action, Fragment fragment) {
        return action == Action.JOIN
                ? "join " + (index + 1) + " (" + fragment + ")"
                : "edit " + (index + 1) + " (" + action.name().toLowerCase(Locale.ROOT) + ")";
    }

    @Override
    public String toString() {
        return describe(index, action, fragment);
    }
}
