package dev.espalier.parse.internal.groups;

import static java.util.Objects.requireNonNull;

import dev.espalier.Location;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Xsi;
import dev.espalier.parse.internal.run.OpenRow;
import java.util.BitSet;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Stores the attributes of a start tag, and follows its {@code xsi:type}. */
final class AttributeReader {
    private static final Set<String> USUAL_XSI = Set.of("nil", "type", "schemaLocation", "noNamespaceSchemaLocation");

    private final ElementStack stack;
    private final DocumentReader reader;

    private @Nullable BitSet wildcarded;
    /** How many of the required attributes have a value. */
    private int required;

    private boolean allFit;

    /** The last tag's {@code xsi:nil}, if that says true. */
    @Nullable
    String nil;
    /** Whether the last tag left anything in the row, which shows that its element exists. */
    boolean leftTrace;

    AttributeReader(ElementStack stack) {
        this.stack = stack;
        this.reader = stack.reader;
    }

    /** Reads the current tag into a row, and returns the state of the type that the element turns out to have. */
    ElementState read(KnownChild child, OpenRow row) {
        int count = reader.attributeCount();
        ElementState state = child.target.subtypes.isEmpty() ? child.target : variant(child.target);
        leftTrace = false;
        nil = null;
        required = 0;
        allFit = true;
        for (int i = 0; i < count; i++) {
            read(i, child, state, row);
        }
        if (wildcarded != null) {
            set(requireNonNull(state.otherAttributes), stack.capture().attributes(wildcarded), state, row);
            wildcarded = null;
            leftTrace = true;
        }
        if (state.defaulted.length > 0) {
            storeDefaults(state, row);
        }
        if (required < state.requiredAttributes) {
            row.note(state.path(), Shape.Mark.IRREGULAR);
        }
        return state;
    }

    private void read(int index, KnownChild child, ElementState state, OpenRow row) {
        String name = reader.attributeLocalName(index);
        String namespace = reader.attributeNamespace(index);
        KnownAttribute attribute = state.attributes.find(name, namespace);
        if (attribute != null && attribute.excludedPath == null) {
            leftTrace = true;
            if (!set(attribute, reader.attributeValue(index), state, row)) {
                misfit(attribute, reader.attributeValue(index).toString(), child, state, row);
            }
            return;
        }
        if (attribute == null && (!namespace.equals(Xsi.NAMESPACE) || !USUAL_XSI.contains(name))) {
            stack.countNames();
        }
        KnownAttribute others = state.otherAttributes;
        boolean isWildcarded = others != null && requireNonNull(others.wildcard).takes(namespace);
        if (attribute != null) {
            stack.problems.ignore(requireNonNull(attribute.excludedPath), 1);
        } else if (namespace.equals(Xsi.NAMESPACE)) {
            readInstanceAttribute(index, name, state, row);
        } else if (!isWildcarded && stack.excludedInCurrent().matchesAttribute(new QName(namespace, name))) {
            stack.problems.ignore(stack.locate(stack.stepOfCurrent(child), "@" + name));
        } else if (state.slot.node().isSimple() && namesOwnType()) {
            // Columns for these would widen every element of a type such as xs:string, which anything may extend.
            String value = reader.attributeValue(index).toString();
            row.note(state.path(), Shape.Mark.ADDED_ATTRIBUTE, namespace, reader.attributePrefix(index), name, value);
        } else if (others == null || !isWildcarded) {
            Location where = stack.locate(stack.stepOfCurrent(child), "@" + name);
            String value = reader.attributeValue(index).toString();
            stack.problems.unknown(
                    where,
                    () -> value,
                    () -> "Unknown attribute at " + where.path() + ", with the value " + Messages.quote(value) + "."
                            + stack.expected(state.attributes, name, namespace));
        } else if (others.excludedPath != null) {
            stack.problems.ignore(others.excludedPath, 1);
        } else if (child.within != null && child.exclusionsAt(reader).matchesAttribute(new QName(namespace, name))) {
            stack.problems.ignore(state.absolutePath() + "/" + others.label, 1);
        } else {
            wildcarded = wildcarded == null ? new BitSet() : wildcarded;
            wildcarded.set(index);
        }
    }

    /** Returns whether the current tag, or else its default or an ancestor, says {@code xml:space="preserve"}. */
    boolean preservesSpace(ElementState state, boolean inherited) {
        int index = reader.indexOfAttribute(XMLConstants.XML_NS_URI, "space");
        KnownAttribute known = state.attributes.find("space", XMLConstants.XML_NS_URI);
        Chars value = index >= 0 ? reader.attributeValue(index) : known == null ? null : known.defaultValue;
        return value == null ? inherited : value.toString().strip().equals("preserve");
    }

    private void storeDefaults(ElementState state, OpenRow row) {
        for (KnownAttribute attribute : state.defaulted) {
            if (row.table().isNull(row.index(), attribute.column)
                    && (allFit || reader.indexOfAttribute(attribute.namespace, attribute.localName) < 0)) {
                // A default that a retyped column cannot hold is not the document's fault, and leaves it null.
                set(attribute, requireNonNull(attribute.defaultValue), attribute.hasPlainDefault, state, row);
            }
        }
    }

    private boolean set(KnownAttribute attribute, Chars value, ElementState state, OpenRow row) {
        return set(attribute, value, attribute.isPlainText, state, row);
    }

    private boolean set(KnownAttribute attribute, Chars value, boolean isPlain, ElementState state, OpenRow row) {
        if (isPlain) {
            row.table().setString(row.index(), attribute.column, value);
        } else if (row.table().set(row.index(), attribute.column, value, stack.scalar)) {
            stack.noteSpelling(row, state, attribute.column);
        } else {
            return false;
        }
        required += attribute.required;
        return true;
    }

    private ElementState variant(ElementState declared) {
        QName type = Xsi.typeOf(reader);
        return type == null ? declared : declared.subtypes.getOrDefault(type, declared);
    }

    /** Returns whether the current tag has an {@code xsi:type} that is not built in, and so may have attributes. */
    private boolean namesOwnType() {
        QName type = Xsi.typeOf(reader);
        return type != null && !type.getNamespaceURI().equals(XMLConstants.W3C_XML_SCHEMA_NS_URI);
    }

    private void misfit(KnownAttribute attribute, String value, KnownChild child, ElementState state, OpenRow row) {
        allFit = false;
        if (value.isEmpty()) {
            row.note(state.path(), Shape.Mark.EMPTY_ATTRIBUTE, attribute.label);
        } else {
            Location where = stack.locate(stack.stepOfCurrent(child), attribute.label);
            stack.problems.badValue(where, state.group.columns().get(attribute.column), value);
        }
    }

    private void readInstanceAttribute(int index, String name, ElementState state, OpenRow row) {
        leftTrace = true;
        if (name.equals("type") && state.typeLabel != null && state.slot.typeColumn() != Slot.NO_COLUMN) {
            row.table().setString(row.index(), state.slot.typeColumn(), state.typeLabel);
            return;
        }
        QName type = name.equals("type") ? Xsi.typeOf(reader) : null;
        String value = reader.attributeValue(index).toString();
        if (type != null && state.slot.typeColumn() != Slot.NO_COLUMN) {
            row.table().setString(row.index(), state.slot.typeColumn(), Labels.ofType(state.slot.node(), type));
        } else if (type != null) {
            row.note(state.path(), Shape.Mark.TYPE, "{" + type.getNamespaceURI() + "}" + type.getLocalPart());
        } else if (!name.equals("nil")) {
            row.note(state.path(), Shape.Mark.XSI, name, value);
        } else if (Xsi.isTrue(value)) {
            nil = value;
        } else {
            row.note(state.path(), Shape.Mark.NIL, value);
        }
    }
}
