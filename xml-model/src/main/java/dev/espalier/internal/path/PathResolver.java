package dev.espalier.internal.path;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.path.Step.Axis;
import dev.espalier.internal.path.Step.Filter;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.xml.Xsi;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Binds the prefixes of paths and, if there is a schema, checks their names and finds their namespaces and types. */
public final class PathResolver {
    /** A path with all that is known about its steps, the elements that it ends at or on, and its values' type. */
    public record Resolved(NodePath route, ElementSet place, DataType type) {}

    private final Map<String, String> namespaces = new HashMap<>();
    private final @Nullable ElementGraph graph;
    private final ElementSet document;
    private final boolean trustsOccurrences;
    private final boolean readsDocuments;

    /**
     * Returns a resolver for views and records, where a prefix that nothing binds means what a document declares.
     *
     * @param isInferred whether the graph only shows what has occurred so far, which proves nothing about a document
     */
    public static PathResolver forReading(@Nullable ElementGraph graph, boolean isInferred, Map<String, String> bound) {
        return new PathResolver(graph, bound, graph != null && !isInferred, true);
    }

    /** Returns a resolver for paths that name parts of a schema. It refuses a prefix that nothing binds. */
    public static PathResolver of(ElementGraph graph, Map<String, String> bound) {
        return new PathResolver(graph, bound, false, false);
    }

    private PathResolver(
            @Nullable ElementGraph graph,
            Map<String, String> bound,
            boolean trustsOccurrences,
            boolean readsDocuments) {
        this.graph = graph;
        this.document = ElementSet.document(graph);
        this.trustsOccurrences = trustsOccurrences;
        this.readsDocuments = readsDocuments;
        namespaces.put("xsi", Xsi.NAMESPACE);
        namespaces.put(XMLConstants.XML_NS_PREFIX, XMLConstants.XML_NS_URI);
        if (graph != null) {
            graph.prefixes().forEach((namespace, prefix) -> namespaces.put(prefix, namespace));
        }
        namespaces.putAll(bound);
    }

    public ElementSet document() {
        return document;
    }

    /**
     * Follows a path from a place.
     *
     * @throws SchemaException if the schema has nothing there
     */
    public Resolved resolve(NodePath route, ElementSet from) {
        ElementSet start = route.up() == NodePath.FROM_DOCUMENT ? document : from;
        for (int i = 0; i < route.up(); i++) {
            start = start.up();
        }
        Resolved first = new Walk(route, start).follow(route);
        if (route.alternative() == null) {
            return first;
        }
        Resolved rest = resolve(route.alternative(), from);
        NodePath both = new NodePath(route.text(), route.up(), first.route().steps(), route.end(), rest.route());
        return new Resolved(
                both, first.place().and(rest.place()), ElementSet.commonType(List.of(first.type(), rest.type())));
    }

    /** Follows a path from the document, for a caller that takes every match. A name in several namespaces means all. */
    public List<NodePath> everyMatch(NodePath path) {
        return path.branches().stream()
                .map(branch -> new Walk(branch, document, true).follow(branch).route())
                .toList();
    }

    /**
     * Returns the one member of the schema that a path names.
     *
     * @param from where a relative path starts, or null for the document
     * @throws SchemaException if it names none, or several
     */
    public MemberPath member(String path, @Nullable MemberPath from) {
        boolean relative = from != null && !path.startsWith("/");
        MemberPath found = MemberPath.ofLabels(
                path, requireNonNull(graph), relative ? requireNonNull(from).hops() : List.of());
        found = found != null ? found : member(NodePath.parse(path), from);
        for (MemberPath.Hop hop : found.hops()) {
            if (hop.position() > hop.child().occurs().max()) {
                throw found.refusal(
                        "the schema allows at most " + hop.child().occurs().max() + " of " + hop.label() + ".");
            }
        }
        String whole = relative ? requireNonNull(from).path() + (path.equals(".") ? "" : "/" + path) : path;
        return new MemberPath(whole, found.hops(), found.attribute(), found.text());
    }

    /** The same for a path that is parsed already. */
    public MemberPath member(NodePath path, @Nullable MemberPath from) {
        ElementGraph known = requireNonNull(graph);
        List<MemberPath.Hop> hops = new ArrayList<>(from == null || path.up() < 0 ? List.of() : from.hops());
        if (path.up() > 0 && path.up() >= hops.size()) {
            throw path.refusal("it climbs above the element that it starts at.");
        }
        hops.subList(hops.size() - Math.max(0, path.up()), hops.size()).clear();
        ElementSet start = hops.isEmpty()
                ? document
                : ElementSet.of(known, hops.get(hops.size() - 1).child());
        return new MemberFinder(known, new Walk(path, start).follow(path).route(), hops).find();
    }

    /** The way along one path. */
    private final class Walk {
        private final NodePath route;
        private final boolean takesEveryMatch;
        private ElementSet place;
        private @Nullable List<Field> attributes;

        Walk(NodePath route, ElementSet start) {
            this(route, start, false);
        }

        Walk(NodePath route, ElementSet start, boolean takesEveryMatch) {
            this.takesEveryMatch = takesEveryMatch;
            this.route = route;
            this.place = start;
        }

        Resolved follow(NodePath path) {
            List<Step> resolved = new ArrayList<>();
            for (Step step : path.steps()) {
                if (!readsDocuments && !step.prefix().isEmpty() && !namespaces.containsKey(step.prefix())) {
                    throw route.refusal(
                            "the prefix \"" + step.prefix() + "\" is not bound. Leave it out, or use one of "
                                    + Messages.list(new TreeSet<>(namespaces.keySet())) + ".");
                }
                if (step.axis() == Axis.ANY_DEPTH) {
                    place = place.atAnyDepth();
                    resolved.add(step);
                } else {
                    resolved.add(step.axis() == Axis.ATTRIBUTE ? attribute(step) : element(step));
                }
            }
            return new Resolved(
                    new NodePath(path.text(), path.up(), resolved, path.end(), null),
                    place,
                    path.endsInName() ? DataType.STRING : place.valueType(attributes));
        }

        private Step element(Step step) {
            boolean down = step.axis() == Axis.CHILD;
            List<Child> all = down ? place.children() : place.elements();
            List<Child> named = all.stream()
                    .filter(child -> child.kind() == Child.Kind.ELEMENT)
                    .toList();
            List<Child> others = all.stream()
                    .filter(child -> child.kind() != Child.Kind.ELEMENT)
                    .toList();
            List<Child> found =
                    named.stream().filter(child -> takes(step, child.name())).toList();
            boolean declared = !found.isEmpty() && !isAnyName(step);
            String namespace = namespaceOf(step, found.stream().map(Child::name).toList());
            if (declared && namespace != null) {
                found = found.stream()
                        .filter(child -> child.name().getNamespaceURI().equals(namespace))
                        .toList();
            } else if (!declared) {
                found = Stream.concat(found.stream(), others.stream()).toList();
            }
            // After //, a declared name must not be taken for one in some wildcard, nor a misspelt one either.
            boolean insists = step.localName() == null && !isAnyName(step);
            boolean undescribed = place.isOpen()
                    || (down && !declared && (insists || place.nodes().size() == 1) && place.holdsMarkup());
            boolean mayBeMisspelt = !readsDocuments && !declared && step.localName() != null && !named.isEmpty();
            boolean hasRoom = !readsDocuments && step.localName() != null && place.holdsMarkup();
            place = down ? place.below(found, undescribed) : place.narrowedTo(found);
            if (mayBeMisspelt || place.isEmpty()) {
                throw unknown(
                        step,
                        named.stream().map(Child::name).toList(),
                        hasRoom || !place.isEmpty() ? insistence(step) : "");
            }
            boolean once = trustsOccurrences
                    && declared
                    && others.isEmpty()
                    && !undescribed
                    && found.stream().noneMatch(child -> child.occurs().repeats());
            boolean defaulted = found.stream().anyMatch(child -> child.defaultValue() != null);
            return new Step(
                    step.axis(), step.prefix(), step.localName(), namespace, filters(step.filters()), once, defaulted);
        }

        private static boolean isAnyName(Step step) {
            return step.localName() == null && step.filters().stream().noneMatch(Step.Named.class::isInstance);
        }

        private List<Filter> filters(List<Filter> filters) {
            return filters.stream()
                    .map(filter -> filter instanceof Step.Logic logic
                            ? new Step.Logic(logic.connective(), filters(logic.operands()))
                            : filter instanceof Step.Has has ? predicate(has) : filter)
                    .toList();
        }

        private Filter predicate(Step.Has has) {
            Resolved subject = new Walk(route, place).follow(has.path());
            Comparison asked = has.comparison();
            Comparison typed = asked == null ? null : asked.as(subject.type());
            if (typed != null && typed.isImpossible()) {
                throw route.refusal("it compares " + Spelling.describe(subject.type()) + " with "
                        + Messages.quote(typed.literal()) + ", which is none.");
            }
            return new Step.Has(subject.route(), typed);
        }

        private Step attribute(Step step) {
            List<Field> all = place.nodes().stream()
                    .flatMap(node -> node.attributes().stream())
                    .toList();
            List<Field> named =
                    all.stream().filter(field -> field.wildcard() == null).toList();
            List<Field> found =
                    named.stream().filter(field -> takes(step, field.name())).toList();
            String namespace = namespaceOf(step, found.stream().map(Field::name).toList());
            boolean inWildcard = place.elements().stream().anyMatch(child -> child.kind() == Child.Kind.WILDCARD);
            if (found.isEmpty() && !place.isOpen() && !Xsi.NAMESPACE.equals(namespace)) {
                boolean hasRoom = inWildcard || named.size() < all.size();
                if (!hasRoom
                        || (!readsDocuments
                                && !named.isEmpty()
                                && step.filters().isEmpty())) {
                    throw unknown(step, named.stream().map(Field::name).toList(), hasRoom ? insistence(step) : "");
                }
            }
            attributes = found.stream()
                    .filter(field ->
                            namespace == null || field.name().getNamespaceURI().equals(namespace))
                    .toList();
            boolean defaulted = step.localName() != null
                    && attributes.stream()
                            .anyMatch(field -> !field.defaults().isEmpty()
                                    || field.name().equals(Field.KEY)
                                    || Field.namesEntry(field.name()));
            return new Step(Axis.ATTRIBUTE, step.prefix(), step.localName(), namespace, List.of(), false, defaulted);
        }

        private boolean takes(Step step, QName name) {
            String bound = boundNamespace(step);
            return step.takes(name, PathMatcher.UNDECLARED) && (bound == null || bound.equals(name.getNamespaceURI()));
        }

        /** A default namespace is not that of attributes, and does not narrow {@code *}. */
        private @Nullable String boundNamespace(Step step) {
            boolean bindable = !step.prefix().isEmpty() || (step.localName() != null && step.axis() != Axis.ATTRIBUTE);
            return bindable ? namespaces.get(step.prefix()) : null;
        }

        private @Nullable String namespaceOf(Step step, List<QName> found) {
            String bound = boundNamespace(step);
            if (step.namespace() != null) {
                return step.namespace();
            }
            if (bound != null || !step.prefix().isEmpty() || step.localName() == null || found.isEmpty()) {
                return bound;
            }
            List<String> all =
                    found.stream().map(QName::getNamespaceURI).distinct().toList();
            List<String> own = all.stream()
                    .filter(namespace -> namespace.isEmpty()
                            || (step.axis() != Axis.ATTRIBUTE
                                    && place.elements().stream()
                                            .anyMatch(parent -> parent.name()
                                                    .getNamespaceURI()
                                                    .equals(namespace))))
                    .toList();
            if (all.size() > 1 && own.size() != 1) {
                if (takesEveryMatch) {
                    return null;
                }
                throw route.refusal(ambiguity(step, all.get(0), all.get(1)));
            }
            return all.size() == 1 ? all.get(0) : own.get(0);
        }

        private static String insistence(Step step) {
            return " For a name that only a wildcard, a map or XML text holds, write "
                    + (step.axis() == Axis.ATTRIBUTE ? "@" : "") + "*[local-name()='" + step.localName() + "'].";
        }

        private SchemaException unknown(Step step, List<QName> known, String advice) {
            String mark = step.axis() == Axis.ATTRIBUTE ? "@" : "";
            Optional<QName> elsewhere = known.stream()
                    .filter(name -> name.getLocalPart().equals(step.localName()))
                    .findFirst();
            String hint = elsewhere.isPresent()
                    ? " It has that name in "
                            + Messages.namespace(elsewhere.get().getNamespaceURI()) + "."
                    : Messages.suggest(
                            step.label(),
                            known.stream()
                                    .map(name -> mark + name.getLocalPart())
                                    .toList());
            return route.refusal("the schema has no " + step.label() + " there." + hint + advice);
        }
    }

    /** Says that a name without a prefix could mean two things, and what to do. */
    public static String ambiguity(Step step, String namespace, String other) {
        return "the name " + step.label() + " is ambiguous, being both in " + Messages.namespace(namespace) + " and in "
                + Messages.namespace(other)
                + ". Give it a prefix, and bind that to the namespace you mean (to \"\" for none).";
    }
}
