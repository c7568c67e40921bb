package dev.espalier.internal.json;

import dev.espalier.Location;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/**
 * Reads JSON or JSON Lines as elements. A member is a child named by its key, the items of an array repeat it, and
 * null is {@code xsi:nil}; {@link JsonNames} has the rest. Keys may be data, so they do not count as distinct names.
 */
public final class JsonReader implements DocumentReader {
    private static final QName NIL = new QName(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil", "xsi");
    private static final int NOTHING = 0;

    /** An open object or array, or the top level. */
    private static final class Level {
        /** The key of the values that come next, or null if they are items of an array in an array. */
        @Nullable
        String key;

        @Nullable
        JsonMarks marks;

        boolean array;
        boolean element;
        boolean empty;
    }

    private final JsonTokens tokens;
    private final @Nullable JsonMarks rootMarks;
    private final List<Level> levels = new ArrayList<>();
    private final QName[] attributeNames = new QName[2];
    private final String[] attributeValues = new String[2];
    private final Chars attributeValue = new Chars();
    private Level level = new Level();
    private int open;
    private int depth;
    private int attributeCount;
    private int pending = NOTHING;
    private @Nullable String key;
    private JsonKind kind = JsonKind.NULL;
    private boolean inArray;

    JsonReader(JsonTokens tokens, @Nullable JsonMarks rootMarks) {
        this.tokens = tokens;
        this.rootMarks = rootMarks;
        level.key = JsonNames.ROOT.getLocalPart();
        levels.add(level);
    }

    @Override
    public int next() {
        int event = pending;
        pending = event == TEXT ? END : NOTHING;
        while (event == NOTHING) {
            JsonToken token = tokens.next();
            event = token == null ? END_OF_INPUT : eventOf(token);
        }
        return event;
    }

    private int eventOf(JsonToken token) {
        return switch (token) {
            case PROPERTY_NAME -> {
                level.key = tokens.key();
                yield NOTHING;
            }
            case START_OBJECT -> start(JsonKind.OBJECT);
            case START_ARRAY -> level.array ? start(JsonKind.ARRAY) : enter(level.key, level.marks, true, false);
            case END_OBJECT, END_ARRAY -> leave();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> start(JsonKind.NUMBER);
            case VALUE_TRUE, VALUE_FALSE -> start(JsonKind.BOOLEAN);
            case VALUE_NULL -> start(JsonKind.NULL);
            default -> start(JsonKind.STRING);
        };
    }

    private int start(JsonKind value) {
        tokens.checkNesting(depth + 1);
        kind = value;
        key = level.key;
        inArray = level.array;
        level.empty = false;
        JsonMarks marks = depth == 0 ? rootMarks : level.marks == null ? null : level.marks.child(key);
        attributeCount = 0;
        if (kind == JsonKind.NULL) {
            addAttribute(NIL, "true");
        } else if (marks != null && marks.kind()) {
            addAttribute(JsonNames.KIND, kind.label());
        }
        if (marks != null && marks.inArray()) {
            addAttribute(JsonNames.IN_ARRAY, String.valueOf(inArray));
        }
        if (kind == JsonKind.OBJECT || kind == JsonKind.ARRAY) {
            depth++;
            enter(null, marks, kind == JsonKind.ARRAY, true);
        } else {
            pending = kind == JsonKind.NULL || tokens.text().length() == 0 ? END : TEXT;
        }
        return START;
    }

    private void addAttribute(QName name, String value) {
        attributeNames[attributeCount] = name;
        attributeValues[attributeCount++] = value;
    }

    private int enter(@Nullable String key, @Nullable JsonMarks marks, boolean array, boolean element) {
        if (++open == levels.size()) {
            levels.add(new Level());
        }
        level = levels.get(open);
        level.key = key;
        level.marks = marks;
        level.array = array;
        level.element = element;
        level.empty = true;
        return NOTHING;
    }

    private int leave() {
        Level left = level;
        level = levels.get(--open);
        if (left.element) {
            depth--;
            return END;
        }
        key = left.key;
        return left.empty && depth > 0 ? EMPTY_LIST : NOTHING;
    }

    /** Returns the kind of the value that the last start tag stands for. */
    public JsonKind kind() {
        return kind;
    }

    /** Returns whether the last start tag stands for an item of an array. */
    public boolean inArray() {
        return inArray;
    }

    @Override
    public String localName() {
        return key == null ? JsonNames.ITEM.getLocalPart() : key;
    }

    @Override
    public String namespace() {
        return key == null ? JsonNames.NAMESPACE : "";
    }

    @Override
    public String prefix() {
        return "";
    }

    @Override
    public int attributeCount() {
        return attributeCount;
    }

    @Override
    public String attributeLocalName(int index) {
        return attributeNames[index].getLocalPart();
    }

    @Override
    public String attributeNamespace(int index) {
        return attributeNames[index].getNamespaceURI();
    }

    @Override
    public String attributePrefix(int index) {
        return attributeNames[index].getPrefix();
    }

    @Override
    public Chars attributeValue(int index) {
        return attributeValue.set(attributeValues[index]);
    }

    @Override
    public int declarationCount() {
        return 0;
    }

    @Override
    public String declaredPrefix(int index) {
        throw new IndexOutOfBoundsException(index);
    }

    @Override
    public String declaredNamespace(int index) {
        throw new IndexOutOfBoundsException(index);
    }

    @Override
    public @Nullable String resolve(String prefix) {
        return prefix.isEmpty() ? "" : null;
    }

    @Override
    public Chars text() {
        return tokens.text();
    }

    /** Returns false: JSON has no indentation among its text, so a string of spaces is a value. */
    @Override
    public boolean isBlank() {
        return false;
    }

    @Override
    public Location location() {
        return tokens.location();
    }

    @Override
    public long bytesRead() {
        return tokens.bytesRead();
    }

    @Override
    public void close() {
        tokens.close();
    }
}
