package dev.espalier.parse.internal.groups;

import static java.util.Objects.requireNonNull;

import dev.espalier.Location;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.run.OpenRow;
import java.util.BitSet;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Stores the attributes of a start tag, and follows its {@code xsi:type}. */
final class AttributeReader {
    private static final String XSI = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;

    private static final Set<String> USUAL_XSI = Set.of("nil", "type", "schemaLocation", "noNamespaceSchemaLocation");

    private final Cursor cursor;
    private final DocumentReader reader;
    private final Chars defaultValue = new Chars();
    private @Nullable BitSet wildcarded;

    /** The last tag's {@code xsi:nil}, if that says true. */
    @Nullable
    String nil;
    /** Whether the last tag left anything in the row, which shows that its element exists. */
    boolean leftTrace;

    AttributeReader(Cursor cursor) {
        this.cursor = cursor;
        this.reader = cursor.reader;
    }

    /** Reads the current tag into a row, and returns the state of the type that the element turns out to have. */
    State read(Edge edge, OpenRow row) {
        int count = reader.attributeCount();
        State state = edge.target.subtypes.isEmpty() ? edge.target : variant(edge.target, count);
        leftTrace = false;
        nil = null;

        for (int i = 0; i < count; i++) {
            Attribute attribute = state.attributes.find(reader.attributeLocalName(i), reader.attributeNamespace(i));
            if (attribute == null) {
                readUndeclared(i, edge, state, row);
            } else if (attribute.excludedPath != null) {
                cursor.problems.ignore(attribute.excludedPath, 1);
            } else {
                store(attribute, reader.attributeValue(i), edge, state, row);
                leftTrace = true;
            }
        }
        if (wildcarded != null) {
            row.table()
                    .setString(
                            row.index(),
                            requireNonNull(state.otherAttributes).column,
                            cursor.capture().attributes(wildcarded));
            wildcarded = null;
            leftTrace = true;
        }
        for (int i = 0; i < state.defaulted.size(); i++) {
            Attribute attribute = state.defaulted.get(i);
            if (row.table().isNull(row.index(), attribute.column)
                    && indexOf(attribute.localName, attribute.namespace, count) < 0) {
                // A default that a retyped column cannot hold is not the document's fault, and leaves it null.
                row.table()
                        .set(
                                row.index(),
                                attribute.column,
                                defaultValue.set(requireNonNull(attribute.defaultValue)),
                                cursor.scalar);
            }
        }
        noteIfLacking(state, row);
        return state;
    }

    private static void noteIfLacking(State state, OpenRow row) {
        for (int i = 0; i < state.required.size(); i++) {
            if (row.table().isNull(row.index(), state.required.get(i).column)) {
                row.note(state.path(), Shape.Mark.IRREGULAR);
                return;
            }
        }
    }

    private int indexOf(String localName, String namespace, int count) {
        for (int i = 0; i < count; i++) {
            if (reader.attributeLocalName(i).equals(localName)
                    && reader.attributeNamespace(i).equals(namespace)) {
                return i;
            }
        }
        return -1;
    }

    private State variant(State declared, int count) {
        int index = indexOf("type", XSI, count);
        QName type = index < 0 ? null : typeName(index);
        return type == null ? declared : declared.subtypes.getOrDefault(type, declared);
    }

    private @Nullable QName typeName(int index) {
        String value = reader.attributeValue(index).toString().strip();
        int colon = value.indexOf(':');
        String namespace = reader.resolve(value.substring(0, Math.max(0, colon)));
        return namespace == null ? null : new QName(namespace, value.substring(colon + 1));
    }

    private void store(Attribute attribute, Chars value, Edge edge, State state, OpenRow row) {
        if (row.table().set(row.index(), attribute.column, value, cursor.scalar)) {
            if (attribute.isQualifiedName) {
                cursor.noteNamespaceOf(value.toString(), row, state);
            }
        } else if (value.length() == 0) {
            row.note(state.path(), Shape.Mark.EMPTY_ATTRIBUTE, attribute.label);
        } else {
            Location where = cursor.locate(cursor.stepOfCurrent(edge), attribute.label);
            cursor.problems.badValue(where, state.group.columns().get(attribute.column), value.toString());
        }
    }

    private void readUndeclared(int index, Edge edge, State state, OpenRow row) {
        String name = reader.attributeLocalName(index);
        String namespace = reader.attributeNamespace(index);
        if (!namespace.equals(XSI) || !USUAL_XSI.contains(name)) {
            reader.countNames(true);
        }
        if (namespace.equals(XSI)) {
            readInstanceAttribute(index, name, state, row);
        } else if (state.otherAttributes == null || !state.otherAttributeNamespaces.takes(namespace)) {
            Location where = cursor.locate(cursor.stepOfCurrent(edge), "@" + name);
            String value = reader.attributeValue(index).toString();
            cursor.problems.unknown(
                    where,
                    () -> value,
                    "Unknown attribute at " + where.path() + ", with the value " + Messages.quote(value) + "."
                            + state.attributes.expectedInsteadOf(name, namespace));
        } else if (state.otherAttributes.excludedPath != null) {
            cursor.problems.ignore(state.otherAttributes.excludedPath, 1);
        } else {
            wildcarded = wildcarded == null ? new BitSet() : wildcarded;
            wildcarded.set(index);
        }
    }

    private void readInstanceAttribute(int index, String name, State state, OpenRow row) {
        leftTrace = true;
        QName type = name.equals("type") ? typeName(index) : null;
        String value = reader.attributeValue(index).toString();
        if (type != null && state.slot.typeColumn() != Slot.NO_COLUMN) {
            row.table().setString(row.index(), state.slot.typeColumn(), Labels.ofType(state.slot.node(), type));
        } else if (type != null) {
            row.note(state.path(), Shape.Mark.TYPE, "{" + type.getNamespaceURI() + "}" + type.getLocalPart());
        } else if (!name.equals("nil")) {
            row.note(state.path(), Shape.Mark.XSI, name, value);
        } else if (value.strip().equals("true") || value.strip().equals("1")) {
            nil = value;
        } else {
            row.note(state.path(), Shape.Mark.NIL, value);
        }
    }
}
