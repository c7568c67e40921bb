package dev.espalier.parse.internal.objects;

import static java.util.Objects.requireNonNull;

import dev.espalier.SchemaException;
import dev.espalier.Strict;
import dev.espalier.internal.binding.ClassBinding;
import dev.espalier.internal.binding.ClassBinding.Leg;
import dev.espalier.internal.binding.ClassBinding.Member;
import dev.espalier.internal.binding.ClassBinding.Site;
import dev.espalier.internal.binding.ClassBinding.Way;
import dev.espalier.internal.binding.ModuleAccess;
import dev.espalier.internal.binding.ObjectMaker;
import dev.espalier.internal.binding.Property;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.path.Step;
import dev.espalier.parse.internal.objects.ElementRule.Form;
import dev.espalier.parse.internal.objects.ElementRule.Sink;
import dev.espalier.parse.internal.run.NameTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Compiles bound classes into {@link ElementRule}s. It refuses what cannot be decided at a start tag, and members that
 * share content, since each element follows just one rule. Not thread-safe.
 */
public final class RuleCompiler {
    private final ModuleAccess access;
    private final boolean json;
    private final boolean hasGrammar;
    private final Map<ClassBinding, ClassRule> classes = new HashMap<>();

    /** The rules for the children of each rule, by local name. */
    private final Map<ElementRule, Map<String, List<ElementRule>>> children = new LinkedHashMap<>();

    private boolean knowsNamespaces = true;

    public RuleCompiler(ModuleAccess access, @Nullable Plan plan) {
        this.access = access;
        this.json = plan != null && plan.graph().json();
        this.hasGrammar = plan != null && !plan.origin().isInferred();
    }

    /**
     * Returns the rule for the element of a class.
     *
     * @throws SchemaException if a member needs more than rules can do
     */
    public ClassRule compile(ClassBinding binding) {
        ClassRule rule = newRule(binding);
        addMembers(rule, binding);
        children.forEach(RuleCompiler::index);
        return rule;
    }

    /** Returns whether a schema or a prefix has told the namespace of every name so far. */
    public boolean knowsNamespaces() {
        return knowsNamespaces;
    }

    private static void index(ElementRule parent, Map<String, List<ElementRule>> byName) {
        parent.children = new NameTable<>(
                byName.values().stream().map(rules -> rules.get(0)).toList());
        byName.forEach((name, rules) -> {
            for (int i = 1; i < rules.size(); i++) {
                rules.get(i - 1).namesake = rules.get(i);
            }
        });
    }

    private ClassRule ruleOf(ClassBinding binding) {
        ClassRule rule = classes.get(binding);
        if (rule == null) {
            rule = newRule(binding);
            classes.put(binding, rule);
            addMembers(rule, binding);
        }
        return rule;
    }

    private ClassRule newRule(ClassBinding binding) {
        return new ClassRule(new ObjectMaker(binding.model(), access));
    }

    private void addMembers(ClassRule own, ClassBinding binding) {
        int first = own.slots;
        own.slots += binding.model().properties().size();
        Strict strict = binding.model().strict().orElse(null);
        restrict(own, strict, binding.element());
        for (Member member : binding.members()) {
            int slot = first + member.index();
            if (member.property().isShape()) {
                own.shapeSlot = slot;
                own.keepsSpaces = !hasGrammar && !json;
                continue;
            }
            // The alternatives of a choice stand at one place.
            int rank = member.sites().stream()
                    .flatMap(site -> site.way().legs().stream().limit(1))
                    .mapToInt(leg -> leg.element().declaration() == null ? slot : leg.index())
                    .min()
                    .orElse(0);
            for (Site site : member.sites()) {
                ElementRule rule = own;
                for (Leg leg : site.way().legs()) {
                    rule = child(rule, leg, member.property(), rank);
                    restrict(rule, strict, leg.element());
                }
                add(own, rule, member.property(), slot, site);
            }
        }
    }

    private static void restrict(ElementRule rule, @Nullable Strict strict, ClassBinding.Element element) {
        if (strict != null) {
            rule.strictness = new ElementRule.Strictness(strict.skipsDeclared(), element.type());
        }
    }

    /** Has the rule at the end of a member's way fill its slot. */
    private void add(ClassRule own, ElementRule rule, Property property, int slot, Site site) {
        Way way = site.way();
        ClassBinding nested = site.nested();
        if (way.attribute() != null) {
            addAttribute(rule, way, sink(property, slot, site));
            own.takesNil |= way.legs().isEmpty() && way.endsAtNil();
        } else if (way.path().ownText()) {
            // A JSON value is one piece.
            require((nested != null || json) && rule.content == null && rule.pieces == null, property);
            rule.pieces = sink(property, slot, site);
            if (nested != null) {
                rule.pieces.classes().add(new ClassRule.Typed(null, "", ruleOf(nested)));
            }
            childrenOf(rule);
        } else if (nested != null && way.legs().isEmpty() && !property.isChoice()) {
            int from = own.slots;
            addMembers(own, nested);
            int to = from + nested.model().properties().size();
            own.parts = with(
                    own.parts,
                    new ClassRule.Part(from, to, new ObjectMaker(nested.model(), access), sink(property, slot, site)));
        } else {
            addContent(rule, property, slot, site);
        }
    }

    private void addContent(ElementRule rule, Property property, int slot, Site site) {
        Sink earlier = rule.content;
        require(
                !children.containsKey(rule) && (earlier == null || (earlier.slot() == slot && property.isChoice())),
                property);
        Sink sink = earlier != null ? earlier : sink(property, slot, site);
        rule.content = sink;
        rule.passesOnAttributes = sink.form() == Form.OBJECT || sink.form() == Form.XML_ELEMENT;
        ClassBinding nested = site.nested();
        if (nested != null) {
            Node type = site.way().end().type();
            sink.classes()
                    .add(new ClassRule.Typed(site.xsiType(), type == null ? "" : type.typeName(), ruleOf(nested)));
            rule.onlyClass = earlier == null && site.xsiType() == null ? ruleOf(nested) : null;
        }
    }

    private Sink sink(Property property, int slot, Site site) {
        Way way = site.way();
        Child element = way.end().declaration();
        Field field = way.field();
        String byDefault = way.attribute() == null
                ? (element == null ? null : element.defaultValue())
                : (field == null ? null : field.defaults().get(way.end().variant()));
        Form form;
        if (site.nested() != null) {
            form = Form.OBJECT;
        } else if (property.isXml() && way.attribute() == null) {
            form = way.end().isOther() ? Form.XML_ELEMENT : Form.XML_CONTENT;
        } else {
            form = property.type() == QName.class ? Form.NAME : Form.TEXT;
        }
        ValueMapping mapping = site.mapping();
        // To an XSD, a list or union of qualified names is a token.
        boolean mayHoldNames = form == Form.TEXT
                && !property.isXml()
                && mapping != null
                && mapping.takesAnyText()
                && (!hasGrammar || mapping.collapsesWhiteSpace());
        return new Sink(
                property,
                slot,
                property.isList(),
                property.takesUnmodifiableList(),
                mayHoldNames,
                form,
                mapping,
                byDefault,
                new ArrayList<>());
    }

    private void addAttribute(ElementRule rule, Way way, Sink sink) {
        Step step = requireNonNull(way.attribute());
        Field field = way.field();
        String name = step.onlyName();
        if (name == null) {
            require(sink.property().isXml() && rule.otherAttribute == null, sink.property());
            Node type = way.end().type();
            rule.otherAttribute = sink;
            rule.otherAttributes = others(
                    field == null ? null : field.wildcard(),
                    type == null ? Stream.empty() : type.attributes().stream().map(Field::name));
            return;
        }
        boolean isKey = json && field != null && field.name().equals(Field.KEY);
        if (field != null && (isKey || Field.namesEntry(field.name()))) {
            if (field.name().equals(Field.ENTRY_NAMESPACE)) {
                rule.entryNamespace = sink;
            } else {
                rule.entryName = sink;
            }
            rule.impliesValues = true;
            return;
        }
        rule.impliesValues |= sink.byDefault() != null;
        rule.attributes = with(rule.attributes, new ElementRule.Attribute(name.intern(), namespaceOf(way), sink));
        rule.attributeNames = with(rule.attributeNames, name.intern());
    }

    private static <T> T[] with(T[] items, T last) {
        T[] more = Arrays.copyOf(items, items.length + 1);
        more[items.length] = last;
        return more;
    }

    private static ElementRule.Others others(@Nullable Wildcard wildcard, Stream<QName> declared) {
        Set<QName> names = declared.collect(Collectors.toSet());
        return new ElementRule.Others(Objects.requireNonNullElse(wildcard, Wildcard.ANY), names);
    }

    private @Nullable String namespaceOf(Way toAttribute) {
        Step step = requireNonNull(toAttribute.attribute());
        Field field = toAttribute.field();
        String namespace = field != null ? field.name().getNamespaceURI() : step.namespace();
        knowsNamespaces &= namespace != null || step.prefix().isEmpty();
        return namespace != null ? namespace.intern() : step.prefix().isEmpty() ? "" : null;
    }

    private Map<String, List<ElementRule>> childrenOf(ElementRule parent) {
        return children.computeIfAbsent(parent, unused -> new LinkedHashMap<>());
    }

    private ElementRule child(ElementRule parent, Leg leg, Property property, int rank) {
        require(parent.content == null && leg.position() == 0 && leg.tests().size() <= 1, property);
        Map<String, List<ElementRule>> siblings = childrenOf(parent);
        Child declaration = leg.element().declaration();
        String name = leg.step().onlyName();
        if (name == null) {
            require(
                    (leg.element().isOther() || declaration != null)
                            && leg.step().filters().isEmpty(),
                    property);
            Node type = leg.parent().type();
            parent.otherChildren = others(
                    declaration == null ? null : declaration.wildcard(),
                    type == null ? Stream.empty() : type.children().stream().map(Child::name));
            parent.otherChild = Objects.requireNonNullElseGet(parent.otherChild, () -> newRule("*", null, leg, rank));
            return parent.otherChild;
        }
        String namespace = declaration != null
                ? declaration.name().getNamespaceURI()
                : leg.step().namespace();
        knowsNamespaces &= namespace != null;
        ElementRule rule = newRule(leg.step().label(), namespace, leg, rank);
        rule.test = leg.tests().isEmpty() ? null : test(leg.tests().get(0), property);
        List<ElementRule> namesakes = siblings.computeIfAbsent(name.intern(), unused -> new ArrayList<>());
        for (ElementRule other : namesakes) {
            if (other.namespace.equals(rule.namespace) && Objects.equals(other.test, rule.test)) {
                return other;
            }
            require(excludeEachOther(other, rule), property);
        }
        namesakes.add(rule);
        return rule;
    }

    private static ElementRule newRule(String label, @Nullable String namespace, Leg leg, int rank) {
        String localName = Objects.requireNonNullElse(leg.step().onlyName(), label);
        ElementRule rule = new ElementRule(
                new QName(Objects.requireNonNullElse(namespace, ElementRule.ANY_NAMESPACE), localName), label);
        Child declaration = leg.element().declaration();
        rule.name = (declaration != null ? declaration.name() : new QName(namespace, localName)).toString();
        rule.rank = rank;
        rule.nillable = declaration == null || declaration.nillable();
        return rule;
    }

    private ElementRule.Test test(ClassBinding.Test test, Property property) {
        Step attribute = test.way().attribute();
        require(
                attribute != null
                        && attribute.localName() != null
                        && !attribute.defaulted()
                        && test.way().legs().isEmpty()
                        && test.predicate().value() != null,
                property);
        return new ElementRule.Test(
                requireNonNull(requireNonNull(attribute).localName()).intern(),
                namespaceOf(test.way()),
                requireNonNull(test.predicate().comparison()));
    }

    private static boolean excludeEachOther(ElementRule one, ElementRule other) {
        if (!one.isFor(other.namespace) && !other.isFor(one.namespace)) {
            return true;
        }
        return one.test != null
                && other.test != null
                && one.test.localName().equals(other.test.localName())
                && !one.test.comparison().holdsFor(other.test.comparison().literal());
    }

    private static void require(boolean possible, Property property) {
        if (!possible) {
            throw property.fault(
                    "cannot be read like that. In a strict class, and around a sealed type, XML text or a QName, a path has"
                            + " only names and predicates such as [@kind='x'], and no two members share content.");
        }
    }
}
