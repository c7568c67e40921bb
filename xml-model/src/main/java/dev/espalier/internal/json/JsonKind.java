package dev.espalier.internal.json;

import tools.jackson.core.JsonToken;

/** The kinds of JSON value. */
public enum JsonKind {
    OBJECT("object"),
    /** An array inside an array. The array of a member is no element itself: its items repeat the member. */
    ARRAY("array"),
    STRING("string"),
    NUMBER("number"),
    BOOLEAN("boolean"),
    NULL("null");

    private final String label;

    JsonKind(String label) {
        this.label = label;
    }

    /** Returns the kind of the value that begins with a token. */
    static JsonKind of(JsonToken token) {
        return switch (token) {
            case START_OBJECT -> OBJECT;
            case START_ARRAY -> ARRAY;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> NUMBER;
            case VALUE_TRUE, VALUE_FALSE -> BOOLEAN;
            case VALUE_NULL -> NULL;
            default -> STRING;
        };
    }

    /** Returns the name that cells and saved schemas show. */
    public String label() {
        return label;
    }
}
