package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.json.JsonNames;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.Xsi;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/**
 * Writes elements as JSON: as {@link JsonNames} says if the schema is one of JSON, and else with attributes as
 * {@code @name} and text beside them as {@code #text}. An element is begun only once its attributes have told what it is.
 */
public final class JsonOutput extends OutputSyntax {

    private static final String NO_ARRAY = "0";
    private static final Pattern NUMBER = Pattern.compile("-?+(0|[1-9]\\d*+)(\\.\\d++)?+([eE][+-]?+\\d++)?+");

    // The walk limits nesting itself, and after a failure nothing may make the document look complete.
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .rootValueSeparator("")
            .build();

    private static final class OpenValue {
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

        /** The kind that the shape notes, which an edited cell overrules. */
        @Nullable
        JsonKind notedKind;

        /** The member whose array is open. */
        @Nullable
        String array;

        OpenValue(ElementPlan use, ElementPlan content, ShapeNotes.About notes, String name) {
            this.use = use;
            this.content = content;
            this.notes = notes;
            this.name = name;
            this.members = notes.emptyLists.isEmpty() ? Set.of() : new HashSet<>();
            this.inArray = JsonNames.usuallyInArray(use.slot.child(), use.slot.node());
        }
    }

    private final JsonGenerator out;
    private final boolean fromJson;
    private final boolean whole;
    private final boolean wrapped;
    private final List<OpenValue> levels = new ArrayList<>();

    // Top-level arrays, numbered as by JsonNames.ARRAY.
    private final String usualArray;
    private String rootArray = NO_ARRAY;
    private String openArray = NO_ARRAY;
    private boolean hadRoot;

    /**
     * Starts the output.
     *
     * @param whole whether all roots are written, in the arrays that they came in, rather than one by itself
     * @param wrapper the name of an array around them all, in an object
     */
    public JsonOutput(OutputStream stream, BuildPlan buildPlan, int indent, boolean whole, @Nullable String wrapper) {
        ElementGraph graph = buildPlan.plan().graph();
        this.out = open(stream, indent);
        this.fromJson = graph.json();
        this.wrapped = wrapper != null;
        this.whole = whole
                && (!wrapped
                        || graph.nodeOf(graph.root()).attributes().stream()
                                .anyMatch(field -> field.name().equals(JsonNames.ARRAY)));
        this.usualArray = this.whole && graph.root().occurs().repeats() ? "1" : NO_ARRAY;
        if (wrapper != null) {
            out.writeStartObject().writeName(wrapper).writeStartArray();
        }
    }

    /** Ends the output and flushes it. */
    public void finish() {
        if (!hadRoot && !wrapped) {
            moveTo(usualArray);
        }
        moveTo(NO_ARRAY);
        if (wrapped) {
            out.writeEndArray().writeEndObject().writeRaw('\n');
        }
        out.close();
    }

    private void moveTo(String topArray) {
        if (!openArray.equals(topArray) && !openArray.equals(NO_ARRAY)) {
            out.writeEndArray();
            endLine();
        }
        if (!openArray.equals(topArray) && !topArray.equals(NO_ARRAY)) {
            out.writeStartArray();
        }
        openArray = topArray;
    }

    private void endLine() {
        if (!wrapped) {
            out.writeRaw('\n');
        }
    }

    @Override
    boolean gathersNames() {
        return true;
    }

    @Override
    void start(ElementPlan use, ElementPlan content, @Nullable QName type, ShapeNotes.About notes) {
        boolean item = use.slot.child().name().equals(JsonNames.ITEM);
        if (levels.isEmpty()) {
            rootArray = usualArray;
        } else {
            beginContainer(levels.size() - 1, item ? JsonKind.ARRAY : JsonKind.OBJECT);
        }
        levels.add(new OpenValue(
                use, content, notes, fromJson ? use.slot.child().name().getLocalPart() : xmlKey(use)));
        if (type != null) {
            member("@xsi:type", ValueType.STRING, Labels.ofType(content.slot.node(), type));
        }
        notes.xsiAttributes.forEach(this::noted);
    }

    private void noted(String name, String value) {
        if (!fromJson) {
            member("@xsi:" + name, ValueType.STRING, value);
        } else if (name.equals(JsonNames.KIND.getLocalPart())) {
            top().notedKind = JsonKind.named(value);
        } else {
            place(name, value);
        }
    }

    /** Takes the attribute that tells which array an element is in. */
    private void place(String name, String value) {
        if (name.equals(JsonNames.IN_ARRAY.getLocalPart())) {
            top().inArray = value.equals("true");
        } else if (whole && levels.size() == 1) {
            rootArray = value;
        }
    }

    /** The JSON form of XML has plain values, since JSON has no other spelling of a number. */
    @Override
    Chars valueOf(PendingRow row, ValueColumn cell) {
        return fromJson ? super.valueOf(row, cell) : row.text(cell.column());
    }

    private static String xmlKey(ElementPlan use) {
        return use.is(Child.Kind.WILDCARD) ? "#any" + use.slot.label().substring(1) : use.slot.label();
    }

    @Override
    void attribute(ElementPlan content, ValueColumn cell, Chars value) {
        OpenValue level = top();
        QName name = cell.field().name();
        if (name.equals(JsonNames.KIND)) {
            level.kind = JsonKind.named(value.toString());
        } else if (name.getNamespaceURI().equals(JsonNames.NAMESPACE)) {
            place(name.getLocalPart(), value.toString());
        } else if (level.use.is(Child.Kind.ENTRY) && name.equals(Field.KEY)) {
            level.name = value.toString();
        } else {
            member(cell.label(), cell.field().type().valueType(), value.toString());
        }
    }

    private void member(String name, ValueType type, String spelling) {
        String value = asJson(type, spelling);
        beginContainer(levels.size() - 1, JsonKind.OBJECT);
        out.writeName(name);
        write(kindOf(type, value), value);
    }

    @Override
    void nil(String value) {
        top().nil = Xsi.isTrue(value);
        if (top().nil && top().begun) {
            member("@xsi:nil", ValueType.BOOLEAN, "true");
        }
    }

    @Override
    void text(@Nullable ValueColumn cell, Chars value) {
        if (cell != null) {
            top().textType = cell.field().type().valueType();
            top().text.append(fromJson ? value : asJson(cell.field().type().valueType(), value.toString()));
        } else if (fromJson) {
            top().text.append(value);
        }
    }

    @Override
    void end() {
        OpenValue level = top();
        JsonKind kind = level.begun ? requireNonNull(level.kind) : kindOf(level);
        if (kind.isContainer()) {
            beginContainer(levels.size() - 1, kind);
            endContainer(level);
        } else {
            begin(levels.size() - 1);
            if (kind == JsonKind.NULL) {
                out.writeNull();
            } else {
                write(kind, level.text.toString());
            }
        }
        levels.remove(levels.size() - 1);
        if (levels.isEmpty() && !fromJson) {
            out.writeEndObject();
        }
        if (levels.isEmpty() && openArray.equals(NO_ARRAY)) {
            endLine();
        }
    }

    /** Returns the kind of an element that has no children. */
    private JsonKind kindOf(OpenValue level) {
        // The rows of one group can have several types, if all hold only text.
        Node node = level.use.slot.node();
        if (level.nil && level.textType == null) {
            return JsonKind.NULL;
        } else if (level.kind != null && level.kind != JsonKind.NULL) {
            return level.kind;
        } else if (!fromJson && !node.holdsOnlyText()) {
            return JsonKind.OBJECT;
        }
        JsonKind likely = level.notedKind != null ? level.notedKind : fromJson ? JsonKind.usualFor(node) : null;
        if (likely != null && likely.isContainer() && level.text.isEmpty()) {
            return likely;
        } else if (level.textType == null) {
            return fromJson && level.notedKind != JsonKind.STRING && level.text.isEmpty()
                    ? JsonKind.NULL
                    : JsonKind.STRING;
        }
        return likely != null && fits(likely, level.text) ? likely : kindOf(level.textType, level.text);
    }

    private void beginContainer(int depth, JsonKind kind) {
        OpenValue level = levels.get(depth);
        if (level.kind != null && level.kind != kind && level.kind != JsonKind.NULL) {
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
        OpenValue level = levels.get(depth);
        level.begun = true;
        if (depth == 0) {
            hadRoot = true;
            moveTo(rootArray);
        }
        if (depth == 0 && !fromJson) {
            out.writeStartObject().writeName(level.name);
        }
        OpenValue parent = depth == 0 ? null : levels.get(depth - 1);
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

    private void endArray(OpenValue level) {
        if (level.array != null) {
            out.writeEndArray();
            level.array = null;
        }
    }

    private void endContainer(OpenValue level) {
        if (!level.text.isEmpty() && fromJson) {
            throw new DataException("A JSON value cannot have both members and the text " + Messages.quote(level.text));
        }
        if (level.kind == JsonKind.ARRAY) {
            out.writeEndArray();
            return;
        }
        endArray(level);
        for (String label : level.notes.emptyLists) {
            String name = Stream.of(level.content.children)
                    .filter(child -> child.slot.label().equals(label) && child.is(Child.Kind.ELEMENT))
                    .map(child -> child.slot.child().name().getLocalPart())
                    .findFirst()
                    .orElse(label);
            if (level.members.add(name)) {
                out.writeName(name).writeStartArray().writeEndArray();
            }
        }
        if (level.textType != null && !fromJson) {
            member("#text", level.textType, level.text.toString());
        }
        out.writeEndObject();
    }

    private OpenValue top() {
        return levels.get(levels.size() - 1);
    }

    private static JsonGenerator open(OutputStream out, int indent) {
        ObjectWriteContext context = new ObjectWriteContext.Base() {
            @Override
            public @Nullable PrettyPrinter getPrettyPrinter() {
                return indent == 0 ? null : indenting(indent);
            }
        };
        return FACTORY.createGenerator(context, out);
    }

    private static PrettyPrinter indenting(int spaces) {
        DefaultIndenter indenter = new DefaultIndenter(" ".repeat(spaces), "\n");
        Separators separators = Separators.createDefaultInstance()
                .withRootSeparator("")
                .withObjectNameValueSpacing(Separators.Spacing.AFTER);
        return new DefaultPrettyPrinter(separators).withObjectIndenter(indenter).withArrayIndenter(indenter);
    }

    /** Respells what only XML allows, such as {@code 0042}, {@code +.5} and a boolean {@code 1}. */
    private static String asJson(ValueType type, String value) {
        if (type == ValueType.BOOLEAN && (value.equals("0") || value.equals("1"))) {
            return String.valueOf(value.equals("1"));
        }
        boolean odd = type.isNumeric() && !NUMBER.matcher(value).matches();
        return odd
                ? value.strip()
                        .replaceFirst("^\\+?(-?)0*(?=\\d)", "$1")
                        .replaceFirst("^\\+?(-?)\\.", "$10.")
                        .replaceFirst("\\.(?!\\d)", "")
                : value;
    }

    /** Returns the kind that a value has by its type. JSON has no number for {@code INF} or {@code NaN}. */
    private static JsonKind kindOf(ValueType type, CharSequence value) {
        JsonKind kind =
                type == ValueType.BOOLEAN ? JsonKind.BOOLEAN : type.isNumeric() ? JsonKind.NUMBER : JsonKind.STRING;
        return fits(kind, value) ? kind : JsonKind.STRING;
    }

    /** Returns whether a text can be written as a value of a kind. */
    private static boolean fits(JsonKind kind, CharSequence value) {
        return kind == JsonKind.STRING
                || (kind == JsonKind.NUMBER && NUMBER.matcher(value).matches())
                || (kind == JsonKind.BOOLEAN && ("true".contentEquals(value) || "false".contentEquals(value)));
    }

    private void write(JsonKind kind, String value) {
        if (!fits(kind, value)) {
            throw new DataException("The value " + Messages.quote(value) + " is not of the kind \"" + kind.label()
                    + "\" that its " + JsonNames.KIND.getLocalPart() + " cell names. Correct or clear that cell.");
        } else if (kind == JsonKind.STRING) {
            out.writeString(value);
        } else {
            out.writeRawValue(value);
        }
    }
}
