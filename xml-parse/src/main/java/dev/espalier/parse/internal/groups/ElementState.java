package dev.espalier.parse.internal.groups;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.layout.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
    final Wildcard otherAttributeNamespaces;

    /** The column of the element's text, or {@link Slot#NO_COLUMN}. */
    final int textColumn;

    final DataType textType;
    final boolean excludesText;
    final boolean holdsMarkup;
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

    ElementState(
            Group group,
            Slot slot,
            int variant,
            List<KnownChild> edges,
            List<KnownAttribute> all,
            Map<QName, ElementState> subtypes) {
        this.group = group;
        this.slot = slot;
        this.subtypes = subtypes;
        Node node = slot.node();
        typeLabel = variant == 0 ? null : Labels.ofType(node, node.subtypes().get(variant - 1));

        List<KnownChild> own = edges.stream()
                .filter(edge -> Node.includes(edge.slot.child().variants(), variant))
                .toList();
        children = new NameTable<>(
                own.stream().filter(edge -> edge.kind == Child.Kind.ELEMENT).toList());
        otherChildren = own.stream()
                .filter(edge -> edge.kind != Child.Kind.ELEMENT)
                .findFirst()
                .orElse(null);
        counters = (int) edges.stream().filter(edge -> edge.rows != null).count();

        requiredChildren = (int) own.stream().filter(edge -> edge.min > 0).count();

        List<KnownAttribute> named = new ArrayList<>();
        KnownAttribute other = null;
        Wildcard namespaces = Wildcard.ANY;
        for (int i = 0; i < all.size(); i++) {
            Field field = node.attributes().get(i);
            if (Node.includes(field.variants(), variant) && field.wildcard() == null) {
                named.add(all.get(i));
            } else if (Node.includes(field.variants(), variant)) {
                other = all.get(i);
                namespaces = requireNonNull(field.wildcard());
            }
        }
        attributes = new NameTable<>(named);
        defaulted = named.stream()
                .filter(attribute -> attribute.defaultValue != null)
                .toArray(KnownAttribute[]::new);
        requiredAttributes =
                named.stream().mapToInt(attribute -> attribute.required).sum();
        otherAttributes = other;
        otherAttributeNamespaces = namespaces;

        int text = IntStream.range(0, node.texts().size())
                .filter(i -> Node.includes(node.texts().get(i).variants(), variant))
                .findFirst()
                .orElse(-1);
        textColumn = text < 0 ? Slot.NO_COLUMN : slot.textColumns().get(text);
        textType = text < 0 ? DataType.STRING : node.texts().get(text).type();
        excludesText = text >= 0 && textColumn == Slot.NO_COLUMN;
        holdsMarkup = textType.form() == DataType.Form.MARKUP;
        mayBeBare = defaulted.length == 0 && requiredAttributes == 0;
        holdsTypedValue = textColumn != Slot.NO_COLUMN && textType.valueType() != ValueType.STRING;
        holdsPlainText = textColumn != Slot.NO_COLUMN && !holdsTypedValue && textType.form() != DataType.Form.QNAME;
        isWrapper = requiredChildren > 0 && text < 0;
    }

    /** Returns a state that knows only the given children and nothing else. */
    static ElementState around(Group group, List<KnownChild> edges, int counters) {
        return new ElementState(group, edges, counters);
    }

    private ElementState(Group group, List<KnownChild> edges, int counters) {
        this.group = group;
        this.slot = edges.get(0).slot;
        this.children = new NameTable<>(edges);
        this.otherChildren = null;
        this.counters = counters;
        this.attributes = new NameTable<>(List.of());
        this.defaulted = new KnownAttribute[0];
        this.requiredAttributes = 0;
        this.typeLabel = null;
        this.requiredChildren = 0;
        this.otherAttributes = null;
        this.otherAttributeNamespaces = Wildcard.ANY;
        this.textColumn = Slot.NO_COLUMN;
        this.textType = DataType.STRING;
        this.excludesText = false;
        this.holdsMarkup = false;
        this.holdsPlainText = false;
        this.holdsTypedValue = false;
        this.isWrapper = false;
        this.mayBeBare = true;

        this.subtypes = Map.of();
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
        KnownChild edge = children.find(localName, namespace);
        return edge != null ? edge : otherChildFor(namespace);
    }

    @Nullable
    KnownChild otherChildFor(String namespace) {
        return otherChildren != null && otherChildren.takes(namespace) ? otherChildren : null;
    }
}
