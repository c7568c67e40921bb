package dev.espalier.internal.graph;

import dev.espalier.internal.xml.Exclusions;
import org.jspecify.annotations.Nullable;

/**
 * What a user did to one member of a type. Importers leave it at {@link #NONE}.
 *
 * @param excluded whether it is skipped on purpose; it stays in the graph so as not to count as unknown
 * @param name the name that the user gave it, or empty
 * @param within for the root, or an element with undeclared content that excluded paths may reach, how far they are at its parent
 */
public record Shaping(
        boolean excluded, String name, @Nullable Exclusions within) {
    public static final Shaping NONE = new Shaping(false, "", null);
    public static final Shaping EXCLUDED = new Shaping(true, "", null);

    public Shaping named(String name) {
        return new Shaping(excluded, name, within);
    }
}
