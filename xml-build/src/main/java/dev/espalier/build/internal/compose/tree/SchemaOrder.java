package dev.espalier.build.internal.compose.tree;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Knows where a schema puts each child of an element. Not thread-safe. */
public final class SchemaOrder {
    private final ElementGraph graph;
    private final Position document;
    private final Position anything = new Position("", null);
    private final IdentityHashMap<Child, Position> positions = new IdentityHashMap<>();

    public SchemaOrder(ElementGraph graph) {
        this.graph = graph;
        this.document =
                new Position("the document", new Node("", "", List.of(), List.of(), List.of(), List.of(graph.root())));
    }

    /** Returns the prefix that the schema has for each namespace. */
    public Map<String, String> prefixes() {
        return graph.prefixes();
    }

    /**
     * Returns the namespace of the schema's elements that have a local name. Among several, and for a name that only a
     * wildcard takes, it is the root's.
     */
    public String namespaceOf(String localName) {
        List<String> found = Stream.concat(
                        Stream.of(graph.root()), graph.nodes().stream().flatMap(node -> node.children().stream()))
                .map(Child::name)
                .filter(name -> name.getLocalPart().equals(localName))
                .map(QName::getNamespaceURI)
                .distinct()
                .toList();
        String ofRoot = graph.root().name().getNamespaceURI();
        if (found.size() > 1 && !found.contains("") && !found.contains(ofRoot)) {
            throw new SchemaException("The name " + localName + " is ambiguous, being in the namespaces "
                    + Messages.list(found) + ". Give it a prefix.");
        }
        return found.size() == 1 ? found.get(0) : found.contains("") ? "" : ofRoot;
    }

    /** Returns the position above the root element. */
    public Position document() {
        return document;
    }

    /** Returns the position of an element. */
    public Position of(TreeElement element) {
        return element.isDocument()
                ? document
                : of(requireNonNull(element.parent())).child(element.name());
    }

    /** Puts joined rows after the last child that the schema does not place later, or before the first such. */
    public void insert(TreeElement parent, RowRun run, boolean first) {
        Position position = of(parent);
        // The names in computed markup are known only once it is read.
        Predicate<XmlName> computedOnly = name -> false;
        parent.elements(computedOnly);
        Map<Integer, List<TreeContent>> byRank = new TreeMap<>();
        int rank = 0;
        for (TreeContent added : new RunExpander(parent, computedOnly).of(List.of(run))) {
            XmlName name = nameOf(added);
            rank = name == null ? rank : position.rank(name, true);
            byRank.computeIfAbsent(rank, any -> new ArrayList<>()).add(added);
        }
        byRank.forEach(
                (each, added) -> parent.insert(place(parent.content(), position, first ? each - 1 : each), added));
    }

    private static int place(List<TreeContent> content, Position position, int lastRankBefore) {
        int place = content.size();
        for (int i = place - 1; i >= 0; i--) {
            XmlName name = nameOf(content.get(i));
            int rank = name == null ? -1 : position.rank(name, false);
            if (rank > lastRankBefore) {
                place = i;
            } else if (rank >= 0) {
                break;
            }
        }
        return place;
    }

    private static @Nullable XmlName nameOf(TreeContent content) {
        if (content instanceof RowRun run) {
            ElementTemplate made = run.template.element();
            return made == null ? null : made.name;
        }
        return content instanceof TreeElement element ? element.name() : null;
    }

    /** The inside of an element, as the schema describes it. Under a wildcard, anything goes. */
    public final class Position {
        private final String label;
        private final @Nullable Node type;

        private Position(String label, @Nullable Node type) {
            this.label = label;
            this.type = type;
        }

        private List<Child> children() {
            return type == null ? List.of() : type.children();
        }

        private boolean takesAnything() {
            return type == null
                    || textType()
                            .filter(text -> text.form() == DataType.Form.MARKUP)
                            .isPresent();
        }

        /** Returns the name that the schema gives to a child that was named without a namespace. */
        public XmlName qualify(XmlName name) {
            if (indexOf(name, Child.Kind.ELEMENT) >= 0) {
                return name;
            }
            return children().stream()
                    .map(Child::name)
                    .filter(declared -> declared.getLocalPart().equals(name.localName()))
                    .findFirst()
                    .map(declared -> XmlName.of(
                            declared.getNamespaceURI(), this == document ? "" : prefixOf(declared), name.localName()))
                    .orElse(name);
        }

        private String prefixOf(QName name) {
            return graph.prefixes().getOrDefault(name.getNamespaceURI(), "");
        }

        /** Returns the position inside a child. */
        public Position child(XmlName name) {
            int index = indexOf(name, Child.Kind.ELEMENT);
            return index < 0
                    ? anything
                    : positions.computeIfAbsent(
                            children().get(index), child -> new Position("<" + name + ">", graph.nodeOf(child)));
        }

        /** Returns a child's rank, which those that may alternate share, or -1 for an unknown one not required. */
        public int rank(XmlName name, boolean required) {
            int index = indexOf(name, Child.Kind.ELEMENT);
            index = index >= 0 ? index : indexOf(name, Child.Kind.WILDCARD);
            if (index < 0 && required && !takesAnything()) {
                throw unknown(name);
            }
            if (takesAnything()) {
                return 0;
            }
            return index < 0 ? index : requireNonNull(type).firstOfBand(index);
        }

        private SchemaException unknown(XmlName name) {
            XmlName declared = qualify(name);
            String hint = declared.means(name)
                    ? Messages.suggest(
                            name.localName(),
                            children().stream()
                                    .map(child -> child.name().getLocalPart())
                                    .toList())
                    : " It has one in the namespace \"" + declared.namespace() + "\", not \"" + name.namespace()
                            + "\".";
            return new SchemaException("The schema has no <" + name + "> in " + label + "." + hint);
        }

        private int indexOf(XmlName name, Child.Kind kind) {
            List<Child> children = children();
            for (int i = 0; i < children.size(); i++) {
                Child child = children.get(i);
                Wildcard wildcard = child.wildcard();
                boolean takes = wildcard != null
                        ? wildcard.takes(name.namespace())
                        : child.name().getLocalPart().equals(name.localName())
                                && child.name().getNamespaceURI().equals(name.namespace());
                if (takes && child.kind() == kind) {
                    return i;
                }
            }
            return -1;
        }

        /** Returns the type of the element's own text, if it may have any. */
        public Optional<DataType> textType() {
            return type == null
                    ? Optional.empty()
                    : type.texts().stream().findFirst().map(Field::type);
        }

        /** Returns the type of an attribute, if the schema declares it. */
        public Optional<DataType> attributeType(XmlName name) {
            QName wanted = new QName(name.namespace(), name.localName());
            return Stream.ofNullable(type)
                    .flatMap(node -> node.attributes().stream())
                    .filter(field -> field.name().equals(wanted))
                    .findFirst()
                    .map(Field::type);
        }
    }
}
