package dev.espalier.internal.dtd;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.ReadLimits;
import dev.espalier.internal.grammar.Budget;
import dev.espalier.internal.grammar.ContentModel;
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
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.xml.Xsi;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;

/** Makes a node of each element that one root can reach. */
final class DtdGraph {
    /** Takes the names whose prefixes the DTD does not bind, whatever a document binds them to. */
    private static final Wildcard PREFIXED = new Wildcard(true, Set.of(""));

    /** An element, and the default namespace inside it, which its children inherit. */
    private record Type(String element, String namespace) {}

    private final DtdDeclarations declarations;
    private final DtdNamespaces namespaces;
    private final ReadLimits limits;
    private final Budget budget;
    private final NodeNumbering nodes = new NodeNumbering();
    private final Map<Type, ContentModel<String>> contents = new HashMap<>();
    private final Map<String, Type> typesByKey = new HashMap<>();
    private final Narrative<Type> narrative = new Narrative<>(this::isMixed, this::childTypes);

    DtdGraph(DtdDeclarations declarations, DtdNamespaces namespaces, ReadLimits limits, Budget budget) {
        this.budget = budget;
        this.declarations = declarations;
        this.namespaces = namespaces;
        this.limits = limits;
    }

    ElementGraph graph(String element, QName name, GrammarNames names) {
        Type type = typeOf(element, "");
        // A whole document in one cell would be of no use, so the root keeps its children.
        int node = isMarkup(type) ? nodes.indexOf(element, () -> node(type, "/", false)) : indexOf(type);
        return names.graph(Child.element(name, node, nodes.declaration(element), Occurs.ONCE), nodes.build());
    }

    Map<String, List<TypeNotes>> notes() {
        Map<String, List<TypeNotes>> notes = new HashMap<>();
        typesByKey.forEach((key, type) -> notes.put(
                key,
                List.of(new TypeNotes(
                        "", "", false, enumerationsOf(type.element()), Map.of(), contentOf(type), false))));
        return notes;
    }

    /** The type of such an attribute is written as {@code (a|b|c)}. */
    private Map<QName, TypeNotes.Values> enumerationsOf(String element) {
        Map<QName, TypeNotes.Values> found = new HashMap<>();
        declarations.attributes.getOrDefault(element, Map.of()).forEach((name, attribute) -> {
            if (attribute.type().startsWith("(") && !DtdNamespaces.isDeclaration(name)) {
                Map<String, String> codes = new LinkedHashMap<>();
                Pattern.compile("[^(|)]+")
                        .matcher(attribute.type())
                        .results()
                        .forEach(code -> codes.put(code.group(), ""));
                namespaces
                        .ofAttribute(element, name)
                        .ifPresent(full -> found.put(full, new TypeNotes.Values("", codes, false)));
            }
        });
        return found;
    }

    private Type typeOf(String element, String inherited) {
        return new Type(element, namespaces.defaultIn(element, inherited));
    }

    /** An element that is used but not declared can hold anything. */
    private String modelOf(Type type) {
        DtdDeclarations.Element element = declarations.elements.get(type.element());
        return element == null ? "ANY" : element.model();
    }

    private boolean isMixed(Type type) {
        return modelOf(type).startsWith("(#PCDATA");
    }

    private boolean isMarkup(Type type) {
        return modelOf(type).equals("ANY") || narrative.includes(type);
    }

    private List<Type> childTypes(Type type) {
        return contentOf(type).elements().stream()
                .map(child -> typeOf(child, type.namespace()))
                .toList();
    }

    private ContentModel<String> contentOf(Type type) {
        return contents.computeIfAbsent(type, unused -> {
            Function<String, ContentModel<String>> contentOfName = child -> contentOfName(child, type.namespace());
            if (modelOf(type).equals("ANY")) {
                return ContentModel.choice(declarations.elements.keySet().stream()
                                .map(contentOfName)
                                .toList())
                        .repeated(0, Occurs.UNBOUNDED);
            }
            return ContentModelParser.parse(
                    requireNonNull(declarations.elements.get(type.element())), contentOfName, limits);
        });
    }

    private ContentModel<String> contentOfName(String child, String inherited) {
        budget.spend(1);
        return namespaces
                .ofElement(child, inherited)
                .map(name -> ContentModel.element(name, child))
                .orElseGet(() -> ContentModel.any(PREFIXED));
    }

    private int indexOf(Type type) {
        boolean onlyText = isMixed(type)
                && contentOf(type).uses().isEmpty()
                && attributesOf(type.element()).isEmpty();
        return onlyText ? nodes.simple(DataType.STRING) : nodes.indexOf(type, () -> node(type, "", isMarkup(type)));
    }

    private Node node(Type type, String keyPrefix, boolean markup) {
        List<Child> children = new ArrayList<>();
        Map<Object, Integer> bands = new HashMap<>();
        for (ContentModel.Use<String> use :
                markup ? List.<ContentModel.Use<String>>of() : contentOf(type).uses()) {
            String child = use.element();
            children.add(
                    child == null
                            ? nodes.wildcard(PREFIXED, use.occurs(bands), Set.of())
                            : Child.element(
                                    use.name(),
                                    indexOf(typeOf(child, type.namespace())),
                                    nodes.declaration(child),
                                    use.occurs(bands)));
        }
        List<Field> texts = isMixed(type) || modelOf(type).equals("ANY")
                ? List.of(Field.text(markup ? DataType.MARKUP : DataType.STRING))
                : List.of();
        String key = keyPrefix + new QName(type.namespace(), type.element());
        typesByKey.put(key, type);
        return new Node(key, "", List.of(), attributesOf(type.element()), texts, children);
    }

    private List<Field> attributesOf(String element) {
        Map<QName, Field> fields = new LinkedHashMap<>();
        Wildcard others = declarations.elements.containsKey(element) ? null : Wildcard.ANY;
        for (var declared :
                declarations.attributes.getOrDefault(element, Map.of()).entrySet()) {
            if (DtdNamespaces.isDeclaration(declared.getKey())) {
                continue;
            }
            Optional<QName> name = namespaces.ofAttribute(element, declared.getKey());
            if (name.isEmpty()) {
                others = Wildcard.union(others, PREFIXED);
            } else if (!name.get().getNamespaceURI().equals(Xsi.NAMESPACE)) {
                fields.putIfAbsent(name.get(), field(name.get(), declared.getValue()));
            }
        }
        if (others != null) {
            fields.put(Wildcard.NAME, Field.anyAttribute(others));
        }
        return List.copyOf(fields.values());
    }

    private static Field field(QName name, DtdDeclarations.Attribute attribute) {
        Map<Integer, String> defaults =
                attribute.defaultValue() == null ? Map.of() : Map.of(0, attribute.defaultValue());
        // XML trims the values of every other type, which a tokenizer does only if it reads the DTD.
        DataType type = attribute.type().equals("CDATA")
                ? DataType.STRING
                : DataType.STRING.withWhiteSpace(DataType.WhiteSpace.COLLAPSE);
        return new Field(name, type, attribute.required(), defaults, Set.of(), null, "", Shaping.NONE);
    }
}
