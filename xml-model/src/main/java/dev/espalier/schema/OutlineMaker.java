package dev.espalier.schema;

import dev.espalier.SchemaLimits;
import dev.espalier.internal.grammar.ContentModel;
import dev.espalier.internal.grammar.TypeNotes;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;

/** Joins the graph of a schema and the notes of its grammar into an {@link Outline}. */
final class OutlineMaker {
    private final ElementGraph graph;
    private final Map<String, List<TypeNotes>> notes;

    /** Whether occurrences are rules, and not just what samples have shown. */
    private final boolean certain;

    private final List<Node> reached = new ArrayList<>();
    private final Map<Integer, Integer> indexes = new HashMap<>();

    private OutlineMaker(Plan plan, SchemaLimits limits) {
        this.graph = plan.graph();
        this.notes = plan.origin() instanceof GrammarOrigin grammar ? grammar.notes(limits) : Map.of();
        this.certain = !plan.origin().isInferred();
    }

    static Outline of(Plan plan, SchemaLimits limits) {
        OutlineMaker maker = new OutlineMaker(plan, limits);
        Outline.Element root = maker.element(maker.graph.root(), TypeNotes.NONE);
        List<Outline.Type> types = new ArrayList<>();
        while (types.size() < maker.reached.size()) {
            types.add(maker.type(maker.reached.get(types.size())));
        }
        return new Outline(root, List.copyOf(types), maker.graph.prefixes());
    }

    private Outline.Element element(Child child, TypeNotes parent) {
        Node node = graph.nodeOf(child);
        if (node.holdsOnlyText()) {
            Outline.Value value = value(node.texts().get(0), parent.texts(), child.name());
            return new Outline.Element(child.name(), value, -1, child.nillable(), child.description());
        }
        if (indexes.putIfAbsent(child.node(), reached.size()) == null) {
            reached.add(node);
        }
        return new Outline.Element(
                child.name(), null, indexes.getOrDefault(child.node(), -1), child.nillable(), child.description());
    }

    private static Outline.Value value(Field field, Map<QName, TypeNotes.Values> known, QName name) {
        TypeNotes.Values values = known.getOrDefault(name, TypeNotes.Values.ANY);
        return new Outline.Value(field.type(), values.typeName(), values.codes(), values.hasPattern());
    }

    private Outline.Type type(Node node) {
        List<Outline.Variant> variants = new ArrayList<>();
        for (int variant = 0; variant <= node.subtypes().size(); variant++) {
            TypeNotes own = TypeNotes.of(notes, node.key(), variant);
            if (!own.isAbstract() || node.subtypes().isEmpty()) {
                variants.add(variant(node, variant, own));
            }
        }
        TypeNotes declared = TypeNotes.of(notes, node.key(), 0);
        return new Outline.Type(
                declared.name().isEmpty() ? node.typeName() : declared.name(),
                declared.description(),
                List.copyOf(variants));
    }

    private Outline.Variant variant(Node node, int variant, TypeNotes own) {
        List<Outline.Attribute> attributes = node.attributes().stream()
                .filter(field -> Node.includes(field.variants(), variant)
                        && !field.shaping().excluded())
                .map(field -> new Outline.Attribute(
                        field.name(),
                        value(field, own.attributes(), field.name()),
                        certain && field.required(),
                        field.description()))
                .toList();
        Outline.Value text = node.texts().stream()
                .filter(field -> Node.includes(field.variants(), variant)
                        && !field.shaping().excluded())
                .map(field -> value(field, own.texts(), Field.TEXT))
                .findFirst()
                .orElse(null);
        List<Child> children = node.children().stream()
                .filter(child -> Node.includes(child.variants(), variant))
                .toList();
        return new Outline.Variant(
                variant == 0 ? null : node.subtypes().get(variant - 1),
                own.description(),
                attributes,
                text,
                particles(children, own),
                own.anyOrder() || !declaresAll(own, children));
    }

    /** A child that the content model lacks comes from samples. */
    private static boolean declaresAll(TypeNotes own, List<Child> children) {
        Set<QName> declared =
                own.content().uses().stream().map(ContentModel.Use::name).collect(Collectors.toSet());
        return children.stream().allMatch(child -> declared.contains(child.name()));
    }

    private List<Outline.Particle> particles(List<Child> children, TypeNotes own) {
        Map<QName, ContentModel.Use<?>> uses = new HashMap<>();
        own.content().uses().forEach(use -> uses.put(use.name(), use));
        // Children share a place with all up to the last of their band, or of their choice.
        Map<Object, Integer> lasts = new HashMap<>();
        for (int i = 0; i < children.size(); i++) {
            lasts.put(groupOf(children.get(i), uses), i);
        }
        List<Outline.Particle> particles = new ArrayList<>();
        for (int first = 0, end = 0; first < children.size(); first = end) {
            end = first + 1;
            for (int i = first; i < end; i++) {
                ContentModel.Use<?> use = uses.get(children.get(i).name());
                int next = use != null && use.alternatesWithNext() ? Math.min(i + 2, children.size()) : 0;
                end = Math.max(Math.max(end, next), lasts.getOrDefault(groupOf(children.get(i), uses), i) + 1);
            }
            List<Child> kept = children.subList(first, end).stream()
                    .filter(child -> !child.shaping().excluded())
                    .toList();
            if (!kept.isEmpty()) {
                particles.add(particle(kept, uses, own));
            }
        }
        return List.copyOf(particles);
    }

    private static Object groupOf(Child child, Map<QName, ContentModel.Use<?>> uses) {
        ContentModel.Use<?> use = uses.get(child.name());
        if (child.occurs().band() != 0) {
            return child.occurs().band();
        }
        return use != null && use.choice() != null && !child.occurs().repeats() ? use.choice() : child;
    }

    private Outline.Particle particle(List<Child> kept, Map<QName, ContentModel.Use<?>> uses, TypeNotes own) {
        boolean oneGroup =
                kept.stream().map(child -> groupOf(child, uses)).distinct().count() == 1;
        boolean required = kept.stream().anyMatch(child -> child.occurs().min() > 0)
                || (oneGroup
                        && groupOf(kept.get(0), uses) instanceof ContentModel.Choice choice
                        && choice.required()
                        && choice.size() == kept.size());
        return new Outline.Particle(
                kept.stream().map(child -> element(child, own)).toList(),
                certain && required,
                !oneGroup || kept.stream().anyMatch(child -> child.occurs().repeats()));
    }
}
