package dev.espalier.internal.json;

import static java.util.Objects.requireNonNull;

import dev.espalier.Location;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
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

    private final JsonTokens tokens;
    private final @Nullable JsonMarks rootMarks;
    private final QName[] attributeNames = new QName[2];
    private final String[] attributeValues = new String[2];
    private final Chars attributeValue = new Chars();
    private final Chars text = new Chars();
    private Level level = new Level(null);
    private int depth;
    private int attributeCount;
    /** What is left of the current scalar: its text and its end, only its end, or nothing. */
    private int pending = NOTHING;

    private @Nullable String key;
    private boolean inArray;

    JsonReader(JsonTokens tokens, @Nullable JsonMarks rootMarks) {
        this.tokens = tokens;
        this.rootMarks = rootMarks;
        level.key = JsonNames.ROOT.getLocalPart();
    }

    @Override
    public int next() {
        if (pending == TEXT) {
            tokens.readText(text);
            if (text.length() > 0) {
                pending = END;
                return TEXT;
            }
        }
        return nextTag();
    }

    @Override
    public int nextNotBlank() {
        return next();
    }

    @Override
    public int nextTag() {
        if (pending == NOTHING) {
            return read();
        }
        pending = NOTHING;
        return END;
    }

    private int read() {
        while (true) {
            Level in = level;
            String name = in.object ? tokens.nextKey() : in.key;
            JsonToken token = in.object && name == null ? JsonToken.END_OBJECT : tokens.next();
            if (token == null) {
                return END_OF_INPUT;
            } else if (token == JsonToken.START_ARRAY && !in.array) {
                enter(false, false, in.marks).key = name;
            } else if (token != JsonToken.END_OBJECT && token != JsonToken.END_ARRAY) {
                key = name;
                return start(in, token);
            } else {
                level = requireNonNull(in.outer);
                if (in.element) {
                    depth--;
                    return END;
                }
                if (in.empty && depth > 0) {
                    key = name;
                    return EMPTY_LIST;
                }
            }
        }
    }

    private int start(Level in, JsonToken token) {
        tokens.checkNesting(depth + 1);
        inArray = in.array;
        in.empty = false;
        attributeCount = 0;
        if (token == JsonToken.VALUE_NULL) {
            addAttribute(NIL, "true");
        }
        JsonMarks marks = rootMarks == null ? null : mark(in.marks);
        if (token == JsonToken.START_OBJECT) {
            enter(true, true, marks);
        } else if (token == JsonToken.START_ARRAY) {
            enter(false, true, marks).key = null;
        } else {
            pending = token == JsonToken.VALUE_NULL ? END : TEXT;
        }
        return START;
    }

    /** Adds the attributes that the graph asks for, and returns the marks of the element. */
    private @Nullable JsonMarks mark(@Nullable JsonMarks parent) {
        JsonMarks marks = depth == 0 ? rootMarks : parent == null ? null : parent.child(key);
        if (marks != null && marks.kind() && kind() != JsonKind.NULL) {
            addAttribute(JsonNames.KIND, kind().label());
        }
        if (marks != null && marks.inArray()) {
            addAttribute(JsonNames.IN_ARRAY, String.valueOf(inArray));
        }
        return marks;
    }

    private void addAttribute(QName name, String value) {
        attributeNames[attributeCount] = name;
        attributeValues[attributeCount++] = value;
    }

    private Level enter(boolean object, boolean element, @Nullable JsonMarks marks) {
        depth += element ? 1 : 0;
        level = level.open(object, element, marks);
        return level;
    }

    /** Returns the kind of the value at whose start tag or text the reader is. */
    public JsonKind kind() {
        return JsonKind.of(tokens.current());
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
        return text;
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
