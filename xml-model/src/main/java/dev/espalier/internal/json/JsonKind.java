package dev.espalier.internal.json;

import dev.espalier.DataException;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.text.Messages;
import java.util.List;
import java.util.stream.Stream;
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

    /** Returns the kind of a type's elements unless they say otherwise. */
    public static JsonKind usualFor(Node type) {
        String earlier = JsonNames.defaultOf(type, JsonNames.KIND);
        if (earlier != null) {
            return named(earlier);
        }
        // An object that was always empty has a text cell only to show that it is there.
        if (type.isSimple() || (!type.texts().isEmpty() && type.children().isEmpty() && !type.holdsOnlyText())) {
            ValueType text = type.texts().get(0).type().valueType();
            return text == ValueType.BOOLEAN ? BOOLEAN : text.isNumeric() ? NUMBER : STRING;
        }
        return type.children().stream().anyMatch(child -> child.name().equals(JsonNames.ITEM)) ? ARRAY : OBJECT;
    }

    /** Returns the kind with a label, or throws a {@link DataException} without a place. */
    public static JsonKind named(String label) {
        for (JsonKind kind : values()) {
            if (kind.label.equals(label)) {
                return kind;
            }
        }
        List<String> labels = Stream.of(values()).map(JsonKind::label).toList();
        throw new DataException(Messages.quote(label) + " is no kind of JSON value." + Messages.suggest(label, labels));
    }

    /** Returns whether this is an object or an array. */
    public boolean isContainer() {
        return this == OBJECT || this == ARRAY;
    }

    /** Returns the name that cells and saved schemas show. */
    public String label() {
        return label;
    }
}
