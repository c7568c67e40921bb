package dev.espalier.internal.cells;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/** Keeps a list in one text cell, as a JSON array of strings and nulls, which every kind of output can hold. */
public final class TextLists {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private TextLists() {}

    public static String spell(List<@Nullable String> items) {
        StringBuilder array = new StringBuilder("[");
        for (String item : items) {
            array.append(array.length() > 1 ? "," : "");
            if (item == null) {
                array.append("null");
            } else {
                JsonStringEncoder.getInstance().quoteAsString(item, array.append('"'));
                array.append('"');
            }
        }
        return array.append(']').toString();
    }

    /** Returns the items of a text, if it is such a list. */
    public static Optional<List<@Nullable String>> parse(String text) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() != JsonToken.START_ARRAY) {
                return Optional.empty();
            }
            List<@Nullable String> items = new ArrayList<>();
            JsonToken token = parser.nextToken();
            for (; token != null && token.isScalarValue(); token = parser.nextToken()) {
                items.add(token == JsonToken.VALUE_NULL ? null : parser.getString());
            }
            return token == JsonToken.END_ARRAY && parser.nextToken() == null
                    ? Optional.of(Collections.unmodifiableList(items))
                    : Optional.empty();
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
    }
}
