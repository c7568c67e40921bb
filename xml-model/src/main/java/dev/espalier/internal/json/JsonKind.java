package dev.espalier.internal.json;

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

    /** Returns the name that cells and saved schemas show. */
    public String label() {
        return label;
    }
}
