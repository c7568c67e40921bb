package dev.espalier.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.XsiType;
import dev.espalier.internal.binding.ClassBinding.Element;
import dev.espalier.internal.binding.ClassBinding.Leg;
import dev.espalier.internal.binding.ClassBinding.Member;
import dev.espalier.internal.binding.ClassBinding.Site;
import dev.espalier.internal.binding.ClassBinding.Test;
import dev.espalier.internal.binding.ClassBinding.Way;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.path.ElementSet;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathMatcher;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.internal.path.Step;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Finds the exact way to each member of a class and of those in it, and refuses paths that search. Not thread-safe. */
public final class ClassBinder {
    private static final NodePath HERE = NodePath.parse(".");
    private static final Element UNDESCRIBED = new Element(null, null, 0);

    private final @Nullable Plan plan;
    private final Map<String, String> namespaces = new HashMap<>();
    private final PathResolver resolver;
    private final ModuleAccess access;
    private final Map<List<?>, ClassBinding> known = new HashMap<>();

    /** @param bound the prefixes that the outermost class or a view binds */
    public ClassBinder(@Nullable Plan plan, Map<String, String> bound, ModuleAccess access) {
        this.plan = plan;
        this.access = access;
        this.resolver = PathResolver.forReading(plan == null ? null : plan.graph(), true, bound);
        if (plan != null) {
            plan.graph().prefixes().forEach((namespace, prefix) -> namespaces.put(prefix, namespace));
        }
        namespaces.putAll(bound);
    }

    /** Returns the kind of the elements with a declaration, or of those without one. */
    public Element element(@Nullable Child declaration) {
        return declaration == null || plan == null
                ? UNDESCRIBED
                : new Element(declaration, plan.graph().nodeOf(declaration), 0);
    }

    /** Returns the way from the root element to those that an absolute path leads to. */
    public Way fromRoot(NodePath path) {
        Child root = requireNonNull(plan).graph().root();
        Step first = path.steps().isEmpty() ? null : path.steps().get(0);
        if (first == null
                || first.axis() != Step.Axis.CHILD
                || !first.takes(root.name(), PathMatcher.UNDECLARED)
                || first.filters().stream().anyMatch(Step.Filter::testsContent)) {
            throw path.refusal(
                    "building needs a path that starts with /" + root.name().getLocalPart() + ".");
        }
        List<Step> below = path.steps().subList(1, path.steps().size());
        return way(new NodePath(path.text(), 0, below, path.ownText()), element(root), false);
    }

    /**
     * Binds some properties of a class to the last of some elements, each of which is in the one before. Their paths can
     * climb to the others, and start at the root if that is the first.
     */
    public ClassBinding bind(ClassModel model, List<Property> properties, List<Element> chain) {
        return addMembers(new ClassBinding(model, chain.get(chain.size() - 1)), properties, chain);
    }

    private ClassBinding nested(Class<?> type, Element at) {
        Child declaration = at.declaration();
        List<?> key = declaration == null
                ? List.of(type, at.variant())
                : Arrays.asList(
                        type, whatDecides(type, declaration, at.type()), at.variant(), declaration.defaultValue());
        ClassBinding binding = known.get(key);
        if (binding == null) {
            binding = new ClassBinding(ClassModel.of(type), at);
            known.put(key, binding);
            try {
                addMembers(binding, binding.model().properties(), List.of(at));
            } catch (SchemaException e) {
                known.remove(key);
                throw e;
            }
        }
        return binding;
    }

    /**
     * Returns what the binding of a class depends on. Standards such as UBL have hundreds of types that differ only in
     * their names, and with one binding for all there is far less to compile and to keep in the processor's cache.
     */
    private static Object whatDecides(Class<?> type, Child declaration, @Nullable Node node) {
        if (node == null || !node.children().isEmpty() || !node.subtypes().isEmpty()) {
            return declaration.node();
        }
        boolean takesOnlyFields = ClassModel.of(type).properties().stream()
                .allMatch(property -> property.at() != null && !property.isNested());
        return takesOnlyFields ? List.of(node.attributes(), node.texts()) : declaration.node();
    }

    private ClassBinding addMembers(ClassBinding binding, List<Property> properties, List<Element> chain) {
        List<Property> all = binding.model().properties();
        properties.forEach(property -> binding.members.add(member(property, all.indexOf(property), chain)));
        return binding;
    }

    private Member member(Property property, int index, List<Element> chain) {
        Element own = chain.get(chain.size() - 1);
        At at = property.at();
        if (at == null && property.isChoice()) {
            return new Member(property, index, 0, choiceByName(property, own));
        }
        NodePath path = at == null
                ? pathByName(property, own.type())
                : writtenPath(property).orElseThrow();
        Child first = chain.get(0).declaration();
        boolean absolute = path.up() == NodePath.FROM_DOCUMENT;
        if (path.up() >= chain.size()
                || (absolute && (plan == null || !plan.graph().root().equals(first)))) {
            throw property.fault("has a path that leaves the document, or the element of a nested class.");
        }
        int up = absolute ? chain.size() - 1 : path.up();
        Element from = chain.get(chain.size() - 1 - up);
        Way way = property.naming(() -> absolute ? fromRoot(path) : way(path, from, property.isXml()));
        if (property.isNested() && way.attribute() != null) {
            throw property.fault("is a " + property.type().getSimpleName() + ", which an attribute cannot fill.");
        }
        if (property.isChoice()) {
            return new Member(property, index, up, alternatives(property, way));
        }
        return new Member(
                property,
                index,
                up,
                List.of(
                        property.isNested()
                                ? objectSite(property, property.type(), way, null)
                                : valueSite(property, way)));
    }

    /** Returns the path that a member's annotation gives, if it has one. */
    public static Optional<NodePath> writtenPath(Property property) {
        At at = property.at();
        if (at != null && !at.joined().isEmpty()) {
            throw property.fault("is joined, which cannot be undone. Make it a List.");
        }
        return Optional.ofNullable(at).map(given -> property.naming(() -> NodePath.parse(given.value())));
    }

    /** Returns the path that a member's name means in the elements of a type. */
    public NodePath pathByName(Property property, @Nullable Node type) {
        Optional<SchemaMembers> members =
                plan == null || type == null ? Optional.empty() : SchemaMembers.ofType(plan, type);
        String path = members.orElseThrow(() -> property.fault(
                        "has no path, and no schema or view says what its name means. Give it one with @At."))
                .pathOf(property);
        return NodePath.ofLabels(path, requireNonNull(plan).graph().json());
    }

    private Site valueSite(Property property, Way way) {
        Field field = way.field();
        boolean typed = field != null
                && !property.isXml()
                && !property.isShape()
                && way.end().type() != null;
        DataType type = typed ? requireNonNull(field).type() : DataType.STRING;
        return new Site(way, new ValueMapping(property, type, access), null, null);
    }

    private Site objectSite(Property property, Class<?> type, Way way, @Nullable QName xsiType) {
        if (way.legs().isEmpty() && way.path().up() == 0 && property.leadsBackAtSameElement()) {
            throw property.fault("contains itself at the same element, which would never end.");
        }
        return new Site(way, null, nested(type, way.end()), xsiType);
    }

    /** The name of a choice may be that of an element around or with its alternatives, or mean nothing. */
    private List<Site> choiceByName(Property property, Element own) {
        Way here = way(HERE, own, false);
        Way named;
        try {
            named = way(pathByName(property, own.type()), own, false);
        } catch (SchemaException meansNothing) {
            return alternatives(property, here);
        }
        boolean areSiblings = property.alternatives().stream()
                .allMatch(type -> !type.isAnnotationPresent(XsiType.class)
                        && childFor(type, own).isPresent());
        return alternatives(property, areSiblings ? here : named);
    }

    private List<Site> alternatives(Property property, Way around) {
        List<Site> sites = new ArrayList<>();
        for (Class<?> type : property.alternatives()) {
            XsiType named = type.getAnnotation(XsiType.class);
            Optional<NodePath> child = named != null ? Optional.empty() : childFor(type, around.end());
            if (child.isPresent() || (named == null && type.isAnnotationPresent(At.class))) {
                Way below = property.naming(() -> way(child.orElseGet(() -> ownPath(type)), around.end(), true));
                List<Leg> legs = new ArrayList<>(around.legs());
                legs.addAll(below.legs());
                Way whole = new Way(below.path(), legs, below.end(), null, below.field(), below.index());
                sites.add(objectSite(property, type, whole, null));
            } else {
                sites.add(subtypeSite(property, type, named == null ? null : named.value(), around));
            }
        }
        return sites;
    }

    /** Of a class that can also be read by itself, from the root, only the last step counts here. */
    private static NodePath ownPath(Class<?> type) {
        NodePath path = NodePath.parse(type.getAnnotation(At.class).value());
        int last = path.steps().size() - 1;
        return path.up() == 0 || last < 0
                ? path
                : new NodePath(path.text(), 0, List.of(path.steps().get(last)), false);
    }

    /** Returns the path to the declared child that a class stands for, by its path or its name. */
    private Optional<NodePath> childFor(Class<?> type, Element parent) {
        Node node = parent.type();
        if (node == null || plan == null) {
            return Optional.empty();
        }
        if (type.isAnnotationPresent(At.class)) {
            return Optional.of(ownPath(type))
                    .filter(path -> path.steps().isEmpty()
                            || node.children().stream()
                                    .anyMatch(
                                            child -> path.steps().get(0).takes(child.name(), PathMatcher.UNDECLARED)));
        }
        List<String> labels = Labels.ofChildren(plan.graph(), node);
        return IntStream.range(0, labels.size())
                .filter(i -> isNamed(type, node.children().get(i).name().getLocalPart()))
                .mapToObj(i -> NodePath.ofLabels(labels.get(i), plan.graph().json()))
                .findFirst();
    }

    private static boolean isNamed(Class<?> type, String name) {
        return NameChoices.folded(name).equals(NameChoices.folded(type.getSimpleName()));
    }

    private Site subtypeSite(Property property, Class<?> type, @Nullable String name, Way way) {
        Node node = way.end().type();
        int colon = name == null ? -1 : name.indexOf(':');
        String namespace = name == null || colon < 0 ? null : namespaces.get(name.substring(0, colon));
        String local = name == null ? null : name.substring(colon + 1);
        if (node == null && local != null) {
            return objectSite(property, type, way, local.isEmpty() ? null : new QName(namespace, local));
        }
        List<QName> variants = new ArrayList<>(List.of(new QName(node == null ? "" : node.typeName())));
        variants.addAll(node == null ? List.of() : node.subtypes());
        for (int variant = variants.size() - 1; variant >= 0; variant--) {
            QName each = variants.get(variant);
            boolean meant = local == null
                    ? isNamed(type, each.getLocalPart())
                            || isNamed(type, each.getLocalPart().replaceAll("Type$", ""))
                    : (variant == 0 && local.isEmpty())
                            || (local.equals(each.getLocalPart())
                                    && (namespace == null || variant == 0 || namespace.equals(each.getNamespaceURI())));
            if (meant) {
                Element typed = new Element(way.end().declaration(), node, variant);
                Way narrowed = new Way(way.path(), way.legs(), typed, null, null, 0);
                return objectSite(property, type, narrowed, variant == 0 ? null : each);
            }
        }
        List<String> names = variants.stream().skip(1).map(QName::getLocalPart).toList();
        throw property.fault("can be a " + type.getSimpleName() + ", which matches no element or type at \""
                + way.path().text() + "\"." + Messages.suggest(local == null ? type.getSimpleName() : local, names)
                + " Give that class its element with @At, or its type with @XsiType.");
    }

    /** Follows a path down, after any climb. A {@code *} may stand for what a wildcard takes, or for a map's entry. */
    private Way way(NodePath written, Element from, boolean toWildcard) {
        ElementSet start = from.declaration() == null || plan == null
                ? PathResolver.forReading(null, true, Map.of()).document()
                : ElementSet.of(plan.graph(), from.declaration());
        NodePath down = new NodePath(written.text(), 0, written.steps(), written.ownText());
        return follow(written, resolver.resolve(down, start).route().steps(), from, toWildcard);
    }

    private Way follow(NodePath path, List<Step> steps, Element from, boolean toWildcard) {
        List<Leg> legs = new ArrayList<>();
        Element at = from;
        for (Step step : steps) {
            boolean any = step.onlyName() == null;
            if (step.axis() == Step.Axis.ANY_DEPTH
                    || step.axis() == Step.Axis.SELF
                    || (any && !toWildcard && !hasEntries(at))) {
                throw path.refusal("here each step needs its name, without // or *.");
            }
            if (step.axis() == Step.Axis.ATTRIBUTE) {
                return toAttribute(path, legs, at, step, any);
            }
            legs.add(leg(path, step, at, any));
            at = legs.get(legs.size() - 1).element();
        }
        int variant = at.variant();
        List<Field> texts = at.type() == null ? List.of() : at.type().texts();
        Field text = texts.stream()
                .filter(field -> Node.includes(field.variants(), variant))
                .findFirst()
                .orElse(texts.isEmpty() ? null : texts.get(0));
        return new Way(
                path, legs, at, null, text, text == null || text.shaping().excluded() ? -1 : 0);
    }

    private static boolean hasEntries(Element element) {
        Node type = element.type();
        return type != null && type.children().stream().anyMatch(child -> child.kind() == Child.Kind.ENTRY);
    }

    private static Way toAttribute(NodePath path, List<Leg> legs, Element at, Step step, boolean any) {
        List<Field> fields = at.type() == null ? List.of() : at.type().attributes();
        Field field = fields.stream()
                .filter(each -> any ? each.wildcard() != null : step.takes(each.name(), PathMatcher.UNDECLARED))
                .reduce((first, next) -> Node.includes(first.variants(), at.variant()) ? first : next)
                .orElse(null);
        List<Field> kept =
                fields.stream().filter(each -> !each.shaping().excluded()).toList();
        return new Way(path, legs, at, step, field, field == null ? -1 : kept.indexOf(field));
    }

    private Leg leg(NodePath path, Step step, Element parent, boolean any) {
        List<Child> children = parent.type() == null ? List.of() : parent.type().children();
        Child child = children.stream()
                .filter(each ->
                        any ? each.kind() != Child.Kind.ELEMENT : step.takes(each.name(), PathMatcher.UNDECLARED))
                .reduce((first, next) -> Node.includes(first.variants(), parent.variant()) ? first : next)
                .orElse(null);
        List<Child> kept =
                children.stream().filter(each -> !each.shaping().excluded()).toList();
        Element element = child == null && any ? Element.OTHER : element(child);
        int position = 0;
        List<Test> tests = new ArrayList<>();
        for (Step.Filter filter : step.filters()) {
            position = filter instanceof Step.Position at ? at.number() : position;
            addTests(path, filter, element, tests);
        }
        return new Leg(step, parent, element, child == null ? -1 : kept.indexOf(child), position, tests);
    }

    private void addTests(NodePath path, Step.Filter filter, Element element, List<Test> tests) {
        if (filter instanceof Step.Has has) {
            tests.add(new Test(follow(path, has.path().steps(), element, false), has));
        } else if (filter instanceof Step.Logic logic) {
            if (logic.connective() != Step.Connective.AND) {
                throw path.refusal("here a predicate says what an element has, without \"or\" and \"not\".");
            }
            logic.operands().forEach(operand -> addTests(path, operand, element, tests));
        }
    }
}
