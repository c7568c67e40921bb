package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.json.JsonNames;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * Writes elements as JSON: as {@link JsonNames} says if the schema is one of JSON, and else with attributes as
 * {@code @name} and text beside them as {@code #text}. An element is begun only once its attributes have told what it is.
 */
public final class JsonOutput extends OutputSyntax {

    private static final class Level {
        final ElementPlan use;
        final ElementPlan content;
        final ShapeNotes.About notes;
        final StringBuilder text = new StringBuilder();

        /** The members with a value, kept only if a note says that some are empty arrays. */
        final Set<String> members;

        String name;
        boolean inArray;
        boolean nil;
        boolean begun;

        @Nullable
        ValueType textType;

        @Nullable
        JsonKind kind;

        /** The member whose array is open. */
        @Nullable
        String array;

        Level(ElementPlan use, ElementPlan content, ShapeNotes.About notes, String name) {
            this.use = use;
            this.content = content;
            this.notes = notes;
            this.name = name;
            this.members = notes.emptyLists.isEmpty() ? Set.of() : new HashSet<>();
            this.inArray = use.slot.child().occurs().repeats() && !use.is(Child.Kind.ENTRY);
        }
    }

    private final JsonGenerator out;
    private final boolean fromJson;
    private final boolean lines;
    private final boolean wrapped;
    private final List<Level> levels = new ArrayList<>();

    /**
     * Starts the output.
     *
     * @param array whether the roots are the items of one array, rather than one to a line
     * @param wrapper the name of that array in an object around it
     */
    public JsonOutput(OutputStream stream, BuildPlan blueprint, int indent, boolean array, @Nullable String wrapper) {
        this.out = JsonValues.open(stream, indent);
        this.fromJson = blueprint.plan().graph().json();
        this.lines = !array;
        this.wrapped = wrapper != null;
        if (wrapper != null) {
            out.writeStartObject().writeName(wrapper);
        }
        if (array) {
            out.writeStartArray();
        }
    }

    /** Ends the output and flushes it. */
    public void finish() {
        if (!lines) {
            out.writeEndArray();
            (wrapped ? out.writeEndObject() : out).writeRaw('\n');
        }
        out.close();
    }

    @Override
    boolean gathersNames() {
        return true;
    }

    @Override
    void start(ElementPlan use, ElementPlan content, @Nullable QName type, ShapeNotes.About notes) {
        boolean item = use.slot.child().name().equals(JsonNames.ITEM);
        if (!levels.isEmpty()) {
            beginContainer(levels.size() - 1, item ? JsonKind.ARRAY : JsonKind.OBJECT);
        }
        levels.add(new Level(
                use, content, notes, fromJson ? use.slot.child().name().getLocalPart() : xmlKey(use)));
        if (type != null) {
            member("@xsi:type", JsonKind.STRING, Labels.ofType(content.slot.node(), type));
        }
        notes.xsiAttributes.forEach((name, value) -> member("@xsi:" + name, JsonKind.STRING, value));
    }

    private static String xmlKey(ElementPlan use) {
        return use.is(Child.Kind.WILDCARD) ? "#any" + use.slot.label().substring(1) : use.slot.label();
    }

    @Override
    void attribute(ElementPlan content, ValueColumn cell, Chars value) {
        Level level = top();
        QName name = cell.field().name();
        if (name.equals(JsonNames.KIND)) {
            level.kind = JsonValues.kindNamed(value.toString());
        } else if (name.equals(JsonNames.IN_ARRAY)) {
            level.inArray = "true".contentEquals(value);
        } else if (level.use.is(Child.Kind.ENTRY) && name.equals(Field.KEY)) {
            level.name = value.toString();
        } else {
            member(cell.label(), JsonValues.kindOf(cell.field().type().valueType(), value), value.toString());
        }
    }

    private void member(String name, JsonKind kind, String value) {
        beginContainer(levels.size() - 1, JsonKind.OBJECT);
        JsonValues.write(kind, value, out.writeName(name));
    }

    @Override
    void nil(String value) {
        top().nil = ElementOpener.isTrue(value);
        if (top().nil && top().begun) {
            member("@xsi:nil", JsonKind.BOOLEAN, "true");
        }
    }

    @Override
    void text(@Nullable ValueColumn cell, Chars value) {
        if (cell != null) {
            top().textType = cell.field().type().valueType();
            top().text.append(value.buffer(), value.start(), value.length());
        }
    }

    @Override
    void end() {
        Level level = top();
        JsonKind kind = level.begun ? requireNonNull(level.kind) : kindOf(level);
        if (kind == JsonKind.OBJECT || kind == JsonKind.ARRAY) {
            beginContainer(levels.size() - 1, kind);
            endContainer(level);
        } else {
            begin(levels.size() - 1);
            if (kind == JsonKind.NULL && level.textType == null) {
                out.writeNull();
            } else {
                JsonValues.write(kind, level.text.toString(), out);
            }
        }
        levels.remove(levels.size() - 1);
        if (levels.isEmpty() && !fromJson) {
            out.writeEndObject();
        }
        if (levels.isEmpty() && lines) {
            out.writeRaw('\n');
        }
    }

    /** Returns the kind of an element that has no children. */
    private JsonKind kindOf(Level level) {
        Node node = level.content.slot.node();
        if (level.nil && level.textType == null) {
            return JsonKind.NULL;
        } else if (level.kind != null) {
            return level.kind;
        } else if (fromJson ? level.text.isEmpty() && isContainer(node) : !node.holdsOnlyText()) {
            boolean items =
                    node.children().stream().anyMatch(child -> child.name().equals(JsonNames.ITEM));
            return items ? JsonKind.ARRAY : JsonKind.OBJECT;
        }
        return level.textType != null
                ? JsonValues.kindOf(level.textType, level.text)
                : fromJson ? JsonKind.NULL : JsonKind.STRING;
    }

    // An object that was always empty has a text cell only to show that it is there.
    private static boolean isContainer(Node node) {
        return node.texts().isEmpty() || !node.children().isEmpty() || (node.holdsOnlyText() && !node.isSimple());
    }

    private void beginContainer(int depth, JsonKind kind) {
        Level level = levels.get(depth);
        if (level.kind != null && level.kind != kind) {
            throw new DataException("The content is that of an " + kind.label() + ", but the value is of the kind \""
                    + level.kind.label() + "\". Correct its " + JsonNames.KIND.getLocalPart() + " cell.");
        }
        if (!level.begun) {
            level.kind = kind;
            begin(depth);
            if (kind == JsonKind.OBJECT) {
                out.writeStartObject();
            } else {
                out.writeStartArray();
            }
        }
    }

    /** Writes what stands before a value: its name, unless it goes on an array. */
    private void begin(int depth) {
        Level level = levels.get(depth);
        level.begun = true;
        if (depth == 0 && !fromJson) {
            out.writeStartObject().writeName(level.name);
        }
        Level parent = depth == 0 ? null : levels.get(depth - 1);
        if (parent == null || parent.kind == JsonKind.ARRAY || (level.inArray && level.name.equals(parent.array))) {
            return;
        }
        endArray(parent);
        out.writeName(level.name);
        if (!parent.notes.emptyLists.isEmpty()) {
            parent.members.add(level.name);
        }
        if (level.inArray) {
            out.writeStartArray();
            parent.array = level.name;
        }
    }

    private void endArray(Level level) {
        if (level.array != null) {
            out.writeEndArray();
            level.array = null;
        }
    }

    private void endContainer(Level level) {
        if (!level.text.isEmpty() && fromJson) {
            throw new DataException("A JSON value cannot have both members and the text " + Messages.quote(level.text));
        }
        if (level.kind == JsonKind.ARRAY) {
            out.writeEndArray();
            return;
        }
        endArray(level);
        for (String label : level.notes.emptyLists) {
            String name = level.content.children.stream()
                    .filter(child -> child.slot.label().equals(label) && child.is(Child.Kind.ELEMENT))
                    .map(child -> child.slot.child().name().getLocalPart())
                    .findFirst()
                    .orElse(label);
            if (level.members.add(name)) {
                out.writeName(name).writeStartArray().writeEndArray();
            }
        }
        if (level.textType != null && !fromJson) {
            member("#text", JsonValues.kindOf(level.textType, level.text), level.text.toString());
        }
        out.writeEndObject();
    }

    private Level top() {
        return levels.get(levels.size() - 1);
    }
}
