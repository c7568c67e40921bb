package dev.espalier.internal.xsd;

import static java.util.Objects.requireNonNull;

import com.sun.xml.xsom.XSComplexType;
import com.sun.xml.xsom.XSElementDecl;
import com.sun.xml.xsom.XSType;
import dev.espalier.DataType;
import dev.espalier.internal.grammar.Budget;
import dev.espalier.internal.grammar.GrammarNames;
import dev.espalier.internal.grammar.Narrative;
import dev.espalier.internal.grammar.NodeNumbering;
import dev.espalier.internal.grammar.TypeNotes;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Shaping;
import dev.espalier.internal.xsd.TypeDefinitions.Attribute;
import dev.espalier.internal.xsd.TypeDefinitions.Definition;
import dev.espalier.internal.xsd.TypeDefinitions.Element;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a node of each type that one root can reach. */
final class GraphMaker {
    private static final int UNSHARED_CHILDREN = 10_000;

    private final TypeHierarchy hierarchy;
    private final Budget budget;
    private final TypeDefinitions definitions;
    private final Narrative<XSType> narrative;
    private final NodeNumbering nodes = new NodeNumbering();
    private final Map<String, List<XSType>> variantsByKey = new HashMap<>();

    private final Map<Child, Child> distinctChildren = new HashMap<>();
    private int childrenMade;

    GraphMaker(TypeHierarchy hierarchy, Budget budget) {
        this.budget = budget;
        this.hierarchy = hierarchy;
        this.definitions = new TypeDefinitions(hierarchy, budget);
        this.narrative = new Narrative<>(
                type -> definitions.of(type).mixed(),
                type -> definitions.of(type).content().elements().stream()
                        .map(Element::type)
                        .toList());
    }

    ElementGraph graph(XSElementDecl declaration, GrammarNames names) {
        Element root = definitions.element(declaration, "");
        Optional<DataType> value = valueOf(root.type());
        // A whole document in one cell would be of no use, so the root keeps its children.
        int node = isMarkup(root.type())
                ? nodes.indexOf(declaration, () -> node(root.type(), keyOf(root, "") + "/", false))
                : value.isPresent() ? nodes.simple(value.get()) : complexNode(root, "");
        Child child = child(root, node, Occurs.ONCE, declaration.isNillable(), Set.of(), root.defaultValue());
        return names.graph(child, nodes.build());
    }

    Map<String, List<TypeNotes>> notes() {
        Map<String, List<TypeNotes>> notes = new HashMap<>();
        variantsByKey.forEach((key, variants) -> notes.put(
                key,
                variants.stream().map(type -> XsdNotes.of(type, definitions)).toList()));
        return notes;
    }

    private boolean isMarkup(XSType type) {
        return hierarchy.isAnyType(type) || narrative.includes(type);
    }

    /** Returns the type of the value if that is all that elements of a type hold. */
    private Optional<DataType> valueOf(XSType type) {
        Definition definition = definitions.of(type);
        boolean onlyText = definition.attributes().isEmpty()
                && definition.anyAttribute() == null
                && definition.content().uses().isEmpty()
                && hierarchy.subtypes(type).isEmpty();
        return onlyText ? Optional.ofNullable(definition.text()) : Optional.empty();
    }

    private int complexNode(Element element, String ownerKey) {
        XSType type = element.type();
        return nodes.indexOf(type, () -> node(type, keyOf(element, ownerKey), isMarkup(type)));
    }

    private static String keyOf(Element element, String ownerKey) {
        if (element.type().isGlobal()) {
            return TypeHierarchy.nameOf(element.type()).toString();
        }
        XSElementDecl scope =
                Objects.requireNonNullElse(element.type().asComplexType().getScope(), element.declaration());
        return (scope.isGlobal() ? "" : ownerKey) + "/" + TypeHierarchy.nameOf(scope);
    }

    private Node node(XSType type, String wantedKey, boolean markup) {
        String key = wantedKey;
        for (int n = 2; variantsByKey.containsKey(key); n++) {
            key = wantedKey + "#" + n;
        }
        List<XSComplexType> subtypes = hierarchy.subtypes(type);
        List<XSType> variants = new ArrayList<>(List.of(type));
        variants.addAll(subtypes);
        variantsByKey.put(key, variants);

        FieldUnion attributes = new FieldUnion();
        FieldUnion texts = new FieldUnion();
        ChildUnion children = new ChildUnion(definitions, this::valueOf);
        Map<XSType, Integer> numbers = new HashMap<>();
        for (XSType variantType : variants) {
            int variant = numbers.size();
            int base = variant == 0 ? 0 : nearestBase(variantType, numbers);
            numbers.put(variantType, variant);
            Definition definition = definitions.of(variantType);
            budget.spend(definition.size());
            definition.attributes().forEach((name, attribute) -> attributes.add(name, attribute, variant, base));
            if (definition.anyAttribute() != null) {
                attributes.addWildcard(definition.anyAttribute(), variant);
            }
            DataType text = markup ? DataType.MARKUP : definition.text();
            if (text != null) {
                texts.add(Field.TEXT, new Attribute(text, false, null, ""), variant, base);
            }
            if (!markup) {
                children.add(definition.content(), variant, base);
            }
        }

        List<Child> members = new ArrayList<>();
        for (ChildUnion.Entry entry : children.entries()) {
            String ownerKey = entry.firstVariant == 0
                    ? key
                    : TypeHierarchy.nameOf(variants.get(entry.firstVariant)).toString();
            members.add(shared(child(entry, ownerKey, FieldUnion.unlessAll(entry.variants, variants.size()))));
        }
        return new Node(
                key,
                type.isGlobal() && !hierarchy.isAnyType(type) ? type.getName() : "",
                subtypes.stream().map(TypeHierarchy::nameOf).toList(),
                attributes.fields(variants.size()),
                texts.fields(variants.size()),
                members);
    }

    /** In a huge schema, types that inherit or refer to the same element share one child, to save memory. */
    private Child shared(Child child) {
        return ++childrenMade <= UNSHARED_CHILDREN ? child : distinctChildren.computeIfAbsent(child, first -> first);
    }

    private static int nearestBase(XSType subtype, Map<XSType, Integer> numbers) {
        XSType base = subtype.getBaseType();
        while (!numbers.containsKey(base)) {
            base = base.getBaseType();
        }
        return numbers.get(base);
    }

    private Child child(ChildUnion.Entry entry, String ownerKey, Set<Integer> variants) {
        Element element = entry.element;
        if (element == null) {
            return nodes.wildcard(requireNonNull(entry.wildcard), entry.occurs, variants);
        }
        int node = entry.value != null ? nodes.simple(entry.value) : complexNode(element, ownerKey);
        String byDefault = element.defaultValue();
        if (byDefault != null && isMarkup(element.type())) {
            byDefault = byDefault.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
        }
        return child(element, node, entry.occurs, entry.nillable, variants, byDefault);
    }

    private Child child(
            Element element,
            int node,
            Occurs occurs,
            boolean nillable,
            Set<Integer> variants,
            @Nullable String byDefault) {
        return new Child(
                TypeHierarchy.nameOf(element.declaration()),
                Child.Kind.ELEMENT,
                node,
                nodes.declaration(element.declaration()),
                occurs,
                nillable,
                byDefault,
                variants,
                null,
                element.description(),
                Shaping.NONE);
    }
}
