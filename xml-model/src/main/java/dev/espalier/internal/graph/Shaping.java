package dev.espalier.internal.graph;

/**
 * What a user did to one member of a type. Importers leave it at {@link #NONE}.
 *
 * @param excluded whether it is skipped on purpose; it stays in the graph so as not to count as unknown
 * @param name the name that the user gave it, or empty
 */
public record Shaping(boolean excluded, String name) {
    public static final Shaping NONE = new Shaping(false, "");
}
