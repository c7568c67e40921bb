package dev.espalier.internal.json;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Xsi;
import java.util.HashSet;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/**
 * Reads JSON or JSON Lines as elements. A member is a child named by its key, the items of an array repeat it, and
 * null is {@code xsi:nil}; {@link JsonNames} has the rest. Keys may be data, so they do not count as distinct names.
 */
public final class JsonReader implements DocumentReader {
    private static final QName NIL = new QName(Xsi.NAMESPACE, "nil", "xsi");
    private static final int NOTHING = 0;

    /** An open object or array, or the top level. It is used again for the next one at the same depth. */
    private static final class Container {
        final @Nullable Container outer;

        @Nullable
        Container inner;

        /** Outside objects, the key of all values, or null if they are items of an array in an array. */
        @Nullable
        String key;

        /** The marks of an object itself, or else of the items. */
        @Nullable
        JsonMarks marks;

        /** The marks of the last member. */
        @Nullable
        JsonMarks last;

        /** The keys of an object's arrays: the first, and then the others. */
        @Nullable
        String firstArray;

        @Nullable
        Set<String> otherArrays;

        boolean object;
        boolean array;
        /** Whether it has a start and an end tag, which the array of a member has not. */
        boolean element;

        boolean empty;

        Container(@Nullable Container outer) {
            this.outer = outer;
        }
    }

    private final JsonTokens tokens;
    private final @Nullable JsonMarks rootMarks;
    private final QName[] attributeNames = new QName[4];
    private final String[] attributeValues = new String[4];
    private final Chars attributeValue = new Chars();
    private final Chars text = new Chars();
    private Container level = new Container(null);
    private int depth;
    private int attributeCount;
    /** What is left of the current scalar: its text and its end, only its end, or nothing. */
    private int pending = NOTHING;

    private @Nullable String key;
    private JsonKind kind = JsonKind.NULL;
    private boolean inArray;
    private long topArrays;
    private boolean hadRoot;

    /** A top-level token that was read to learn whether there is one. */
    private @Nullable JsonToken ahead;

    JsonReader(JsonTokens tokens, @Nullable JsonMarks rootMarks) {
        this.tokens = tokens;
        this.rootMarks = rootMarks;
        level.key = JsonNames.ROOT.getLocalPart();
        level.marks = rootMarks;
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
            Container in = level;
            String name = in.object ? tokens.nextKey() : in.key;
            JsonToken token = in.object && name == null ? JsonToken.END_OBJECT : nextToken();
            if (token == null) {
                return END_OF_INPUT;
            }
            key = name;
            if (token == JsonToken.START_ARRAY && !in.array) {
                startList(in, requireNonNull(name));
            } else if (token != JsonToken.END_OBJECT && token != JsonToken.END_ARRAY) {
                return start(in, JsonKind.of(token));
            } else {
                level = requireNonNull(in.outer);
                if (in.element) {
                    depth--;
                    return END;
                } else if (in.empty && depth > 0) {
                    return EMPTY_LIST;
                } else if (in.empty && (hadRoot || (ahead = tokens.next()) != null)) {
                    // Alone, an empty array says that there are no roots. Among other values it must be one.
                    topArrays--;
                    startElement(level, JsonKind.ARRAY, rootMarks);
                    pending = END;
                    return START;
                }
            }
        }
    }

    private @Nullable JsonToken nextToken() {
        JsonToken token = ahead == null ? tokens.next() : ahead;
        ahead = null;
        return token;
    }

    /** Enters an array whose items repeat a member or the root. */
    private void startList(Container in, String name) {
        if (!in.object) {
            topArrays++;
        } else if (in.firstArray == null) {
            in.firstArray = name;
        } else if (in.marks != null) {
            in.otherArrays = in.otherArrays == null ? new HashSet<>() : in.otherArrays;
            if (name.equals(in.firstArray) || !in.otherArrays.add(name)) {
                throw new DataException(
                        location(),
                        "This object has two arrays with the key " + Messages.quote(name)
                                + ", whose items could not be told apart. Join them, or rename one.");
            }
        }
        enter(false, false, marksOfValue(in)).key = name;
    }

    private @Nullable JsonMarks marksOfValue(Container in) {
        if (!in.object || in.marks == null) {
            return in.marks;
        }
        in.last = in.marks.child(key, in.last);
        return in.last;
    }

    private int start(Container in, JsonKind found) {
        JsonMarks marks = marksOfValue(in);
        startElement(in, found, marks);
        if (found == JsonKind.OBJECT) {
            enter(true, true, marks);
        } else if (found == JsonKind.ARRAY) {
            enter(false, true, marks == null ? null : marks.child(null, null)).key = null;
        } else {
            pending = found == JsonKind.NULL ? END : TEXT;
        }
        return START;
    }

    private void startElement(Container in, JsonKind found, @Nullable JsonMarks marks) {
        tokens.checkNesting(depth + 1);
        kind = found;
        inArray = in.array;
        hadRoot = true;
        in.empty = false;
        attributeCount = 0;
        if (found == JsonKind.NULL) {
            addAttribute(NIL, "true");
        }
        if (marks != null) {
            mark(marks);
        }
    }

    /** Adds the attributes that the graph asks for, and those that tell how the value is unusual. */
    private void mark(JsonMarks marks) {
        if (kind == JsonKind.NULL ? marks.namesNull : marks.hasKind || kind != marks.usualKind || isTypedEmpty(marks)) {
            addMark(JsonNames.KIND, marks.hasKind, kind.label());
        }
        if (marks.hasInArray || (depth > 0 && key != null && inArray != marks.usuallyInArray)) {
            addMark(JsonNames.IN_ARRAY, marks.hasInArray, String.valueOf(inArray));
        }
        if (depth == 0 && (marks.hasArray || topArray() != (marks.usuallyInArray ? 1 : 0))) {
            addMark(JsonNames.ARRAY, marks.hasArray, Long.toString(topArray()));
        }
    }

    private boolean isTypedEmpty(JsonMarks marks) {
        if (marks.isTyped && kind == JsonKind.STRING) {
            tokens.readText(text);
            return text.length() == 0;
        }
        return false;
    }

    private void addMark(QName name, boolean hasColumn, String value) {
        addAttribute(hasColumn ? name : new QName(Xsi.NAMESPACE, name.getLocalPart(), "xsi"), value);
    }

    private void addAttribute(QName name, String value) {
        attributeNames[attributeCount] = name;
        attributeValues[attributeCount++] = value;
    }

    private Container enter(boolean object, boolean element, @Nullable JsonMarks marks) {
        depth += element ? 1 : 0;
        if (level.inner == null) {
            level.inner = new Container(level);
        }
        level = level.inner;
        level.marks = marks;
        level.last = null;
        level.firstArray = null;
        level.otherArrays = null;
        level.object = object;
        level.array = !object;
        level.element = element;
        level.empty = true;
        return level;
    }

    /** Returns the kind of the value at whose start tag or text the reader is. */
    public JsonKind kind() {
        return kind;
    }

    /** Returns, at the start tag of a root, what {@link JsonNames#ARRAY} holds. */
    public long topArray() {
        return inArray ? topArrays : 0;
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
