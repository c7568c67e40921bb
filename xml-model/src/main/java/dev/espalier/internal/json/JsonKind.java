package dev.espalier.internal.json;

import java.util.Locale;

/** The kinds of JSON value. */
public enum JsonKind {
    OBJECT,
    /** An array inside an array. The array of a member is no element itself: its items repeat the member. */
    ARRAY,
    STRING,
    NUMBER,
    BOOLEAN,
    NULL;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** Returns the name that cells and saved schemas show. */
    public String label() {
        return label;
    }
}
