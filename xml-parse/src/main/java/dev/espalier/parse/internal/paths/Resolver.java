package dev.espalier.parse.internal.paths;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.internal.access.Internals;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.paths.Route;
import dev.espalier.internal.paths.Step;
import dev.espalier.internal.paths.Step.Axis;
import dev.espalier.internal.paths.Step.Filter;
import dev.espalier.internal.text.Messages;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Binds the prefixes of paths and, if there is a schema, checks their names and finds their namespaces and types. */
public final class Resolver {
    /** A path with all that is known about its steps, the elements that it ends at or on, and its values' type. */
    public record Resolved(Route route, Place place, DataType type) {}

    private final Map<String, String> namespaces = new HashMap<>();
    private final Place document;
    private final boolean trustsOccurrences;

    public Resolver(@Nullable HierarchicalSchema schema, Map<String, String> bound) {
        ElementGraph graph = schema == null ? null : Internals.plan(schema).graph();
        this.document = Place.document(graph);
        // Samples show what has occurred so far, which proves nothing about the next document.
        this.trustsOccurrences = schema != null
                && !Set.of(SourceKind.XML_SAMPLES, SourceKind.JSON_SAMPLES).contains(schema.sourceKind());
        namespaces.put("xsi", XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI);
        namespaces.put(XMLConstants.XML_NS_PREFIX, XMLConstants.XML_NS_URI);
        if (graph != null) {
            graph.prefixes().forEach((namespace, prefix) -> namespaces.put(prefix, namespace));
        }
        namespaces.putAll(bound);
    }

    public Place document() {
        return document;
    }

    /**
     * Follows a path from a place.
     *
     * @throws SchemaException if the schema has nothing there
     */
    public Resolved resolve(Route route, Place from) {
        Place start = route.up() == Route.FROM_DOCUMENT ? document : from;
        for (int i = 0; i < route.up(); i++) {
            start = start.up();
        }
        Walk walk = new Walk(route, start);
        List<Step> steps = walk.follow(route.steps());
        return new Resolved(
                new Route(route.text(), route.up(), steps), walk.place, walk.place.valueType(walk.attributes));
    }

    /** The way along one path. */
    private final class Walk {
        private final Route route;
        private Place place;
        private @Nullable List<Field> attributes;

        Walk(Route route, Place start) {
            this.route = route;
            this.place = start;
        }

        List<Step> follow(List<Step> steps) {
            List<Step> resolved = new ArrayList<>();
            for (Step step : steps) {
                if (step.axis() == Axis.ANY_DEPTH) {
                    place = place.atAnyDepth();
                    resolved.add(step);
                } else {
                    resolved.add(step.axis() == Axis.ATTRIBUTE ? attribute(step) : element(step));
                }
            }
            return resolved;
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
            boolean undescribed =
                    place.isOpen() || (down && !declared && place.nodes().size() == 1 && place.holdsMarkup());
            place = down ? place.below(found, undescribed) : place.narrowedTo(found);
            if (place.isEmpty()) {
                throw unknown(step, named.stream().map(Child::name).toList());
            }
            boolean once = trustsOccurrences
                    && declared
                    && others.isEmpty()
                    && !undescribed
                    && found.stream().noneMatch(child -> child.occurs().repeats());
            boolean defaulted = found.stream().anyMatch(child -> child.defaultValue() != null);
            return new Step(step.axis(), step.prefix(), step.localName(), namespace, filters(step), once, defaulted);
        }

        private static boolean isAnyName(Step step) {
            return step.localName() == null && step.filters().stream().noneMatch(Step.Named.class::isInstance);
        }

        private List<Filter> filters(Step step) {
            return step.filters().stream()
                    .map(filter -> filter instanceof Step.Has has
                            ? new Step.Has(new Walk(route, place).follow(has.path()), has.value())
                            : filter)
                    .toList();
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
            if (found.isEmpty()
                    && !place.isOpen()
                    && !inWildcard
                    && named.size() == all.size()
                    && !XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(namespace)) {
                throw unknown(step, named.stream().map(Field::name).toList());
            }
            attributes = found.stream()
                    .filter(field ->
                            namespace == null || field.name().getNamespaceURI().equals(namespace))
                    .toList();
            boolean defaulted = step.localName() != null
                    && attributes.stream()
                            .anyMatch(field ->
                                    !field.defaults().isEmpty() || field.name().equals(Field.KEY));
            return new Step(Axis.ATTRIBUTE, step.prefix(), step.localName(), namespace, List.of(), false, defaulted);
        }

        private boolean takes(Step step, QName name) {
            String bound = boundNamespace(step);
            return (step.localName() == null || step.localName().equals(name.getLocalPart()))
                    && (bound == null || bound.equals(name.getNamespaceURI()))
                    && step.filters().stream()
                            .allMatch(filter -> !(filter instanceof Step.Named is)
                                    || is.localName().equals(name.getLocalPart()));
        }

        /** A default namespace is not that of attributes, and does not narrow {@code *}. */
        private @Nullable String boundNamespace(Step step) {
            boolean bindable = !step.prefix().isEmpty() || (step.localName() != null && step.axis() != Axis.ATTRIBUTE);
            return bindable ? namespaces.get(step.prefix()) : null;
        }

        private @Nullable String namespaceOf(Step step, List<QName> found) {
            String bound = boundNamespace(step);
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
                throw route.refusal(ambiguity(step, all.get(0), all.get(1)));
            }
            return all.size() == 1 ? all.get(0) : own.get(0);
        }

        private SchemaException unknown(Step step, List<QName> known) {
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
            return route.refusal("the schema has no " + step.label() + " there." + hint);
        }
    }

    /** Says that a name without a prefix could mean two things, and what to do. */
    public static String ambiguity(Step step, String namespace, String other) {
        return "the name " + step.label() + " is ambiguous, being both in " + Messages.namespace(namespace) + " and in "
                + Messages.namespace(other)
                + ". Give it a prefix, and bind that to the namespace you mean (to \"\" for none).";
    }
}
