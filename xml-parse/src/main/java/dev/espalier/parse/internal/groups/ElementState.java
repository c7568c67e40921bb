package dev.espalier.parse.internal.groups;

import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Slot;
import dev.espalier.parse.internal.run.NameTable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** What the machine needs to know inside one element: a {@link Slot} in one variant of its type. Immutable. */
final class ElementState {
    final Group group;
    final Slot slot;
    final NameTable<KnownChild> children;
    /** The wildcard or map entry that takes the elements that no child does. */
    final @Nullable KnownChild otherChildren;
    /** How many of the type's children start rows. */
    final int counters;

    /** How many of the children must occur. */
    final int requiredChildren;

    final NameTable<KnownAttribute> attributes;
    final KnownAttribute[] defaulted;
    final int requiredAttributes;
    final @Nullable KnownAttribute otherAttributes;

    /** For an entry, the attributes that take its name. */
    final @Nullable KnownAttribute entryName;

    final @Nullable KnownAttribute entryNamespace;

    /** The column of the element's text, or {@link Slot#NO_COLUMN}. */
    final int textColumn;

    final DataType textType;
    final boolean excludesText;
    final boolean holdsMarkup;

    /** Whether no grammar says where text can be, so that white space without a line break counts as text. */
    final boolean isInferred;

    final boolean mayHaveXmlSpace;
    /** Whether any text at all is a value, with nothing more to note. */
    final boolean holdsPlainText;

    final boolean holdsTypedValue;
    /** Whether it must have children and cannot have text, so that white space in it is only indentation. */
    final boolean isWrapper;
    /** Whether a start tag without attributes needs nothing stored or noted. */
    final boolean mayBeBare;

    /** How a type column spells its variant, unless that is the declared type. */
    final @Nullable String typeLabel;

    /** The states of the subtypes, kept by the state of the declared type. */
    final Map<QName, ElementState> subtypes;

    /** Takes the children and attributes that the variant has. */
    ElementState(
            Group group,
            Slot slot,
            int variant,
            boolean isInferred,
            List<KnownChild> members,
            List<KnownAttribute> all,
            Map<QName, ElementState> subtypes) {
        this.group = group;
        this.slot = slot;
        this.subtypes = subtypes;
        this.isInferred = isInferred;
        Node node = slot.node();
        typeLabel = variant == 0 ? null : Labels.ofType(node, node.subtypes().get(variant - 1));
        children = new NameTable<>(members.stream()
                .filter(child -> child.kind == Child.Kind.ELEMENT)
                .toList());
        otherChildren = members.stream()
                .filter(child -> child.kind != Child.Kind.ELEMENT)
                .findFirst()
                .orElse(null);
        counters = members.stream()
                .filter(child -> child.rows != null)
                .mapToInt(child -> child.counter + 1)
                .max()
                .orElse(0);
        requiredChildren = (int) members.stream().filter(child -> child.min > 0).count();

        List<KnownAttribute> named =
                all.stream().filter(attribute -> attribute.wildcard == null).toList();
        attributes = new NameTable<>(named);
        KnownAttribute xmlName = attribute(Field.ENTRY_NAME);
        entryName = xmlName != null ? xmlName : attribute(Field.KEY);
        entryNamespace = attribute(Field.ENTRY_NAMESPACE);
        otherAttributes = all.stream()
                .filter(attribute -> attribute.wildcard != null)
                .findFirst()
                .orElse(null);
        defaulted = named.stream()
                .filter(attribute -> attribute.defaultValue != null)
                .toArray(KnownAttribute[]::new);
        requiredAttributes =
                named.stream().mapToInt(attribute -> attribute.required).sum();
        mayBeBare = defaulted.length == 0 && requiredAttributes == 0;
        mayHaveXmlSpace = otherAttributes != null || attributes.find("space", XMLConstants.XML_NS_URI) != null;

        int text = IntStream.range(0, node.texts().size())
                .filter(i -> Node.includes(node.texts().get(i).variants(), variant))
                .findFirst()
                .orElse(-1);
        textColumn = text < 0 ? Slot.NO_COLUMN : slot.textColumns().get(text);
        textType = text < 0 ? DataType.STRING : node.texts().get(text).type();
        excludesText = text >= 0 && textColumn == Slot.NO_COLUMN;
        holdsMarkup = textType.form() == DataType.Form.MARKUP;
        holdsPlainText = textColumn != Slot.NO_COLUMN && isPlainText(textType);
        holdsTypedValue = textColumn != Slot.NO_COLUMN && !holdsPlainText;
        isWrapper = requiredChildren > 0 && text < 0;
    }

    private @Nullable KnownAttribute attribute(QName name) {
        return attributes.find(name.getLocalPart(), name.getNamespaceURI());
    }

    static boolean isPlainText(DataType type) {
        return type.valueType() == ValueType.STRING && type.whiteSpace() == DataType.WhiteSpace.PRESERVE;
    }

    /** Returns a state that knows only the given children and nothing else. */
    static ElementState around(Group group, boolean isInferred, List<KnownChild> members) {
        return new ElementState(group, Slot.around(members.get(0).slot), 0, isInferred, members, List.of(), Map.of());
    }

    /** Returns the path of the element from its row's. */
    String path() {
        return slot.path();
    }

    /** Returns the path of the element in the first use of its group. */
    String absolutePath() {
        return StateTable.absolutePath(group, slot.path());
    }

    /** Returns the child that takes an element, if any does. */
    @Nullable
    KnownChild childFor(String localName, String namespace) {
        KnownChild child = children.find(localName, namespace);
        return child != null ? child : otherChildFor(namespace);
    }

    @Nullable
    KnownChild otherChildFor(String namespace) {
        return otherChildren != null && otherChildren.takes(namespace) ? otherChildren : null;
    }
}
