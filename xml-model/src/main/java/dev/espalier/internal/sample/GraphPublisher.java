package dev.espalier.internal.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DataType;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Shaping;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.json.JsonNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Turns statistics into an element graph, and marks in them what the graph shows. */
final class GraphPublisher {
    /** Longer keys are replaced by a digest, or deep paths would cost memory by the square of their depth. */
    private static final int LONGEST_KEY = 400;

    /** An entry has its key as an attribute, so it never shares a type with a named member. */
    private record Use(SampledContent content, boolean entry) {}

    private record Pending(Use use, String key, int index) {}

    private final Statistics statistics;
    private final SampledMember root;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Use, Integer> complexNodes = new HashMap<>();
    private final Map<DataType, Integer> simpleNodes = new HashMap<>();
    private final Set<SampledContent> sometimesInArrays = new HashSet<>();
    private final Queue<Pending> pending = new ArrayDeque<>();
    private int declarations;

    GraphPublisher(Statistics statistics) {
        this.statistics = statistics;
        this.root = statistics.document.children.list().get(0);
    }

    ElementGraph graph() {
        if (statistics.json) {
            root.content.reachable().stream()
                    .flatMap(content -> content.children.list().stream())
                    .filter(member -> isEntry(member) ? member.inArray : member.repeats && member.alone)
                    .forEach(member -> {
                        sometimesInArrays.add(member.content);
                        member.content.wasSingle |= member.wasSingle;
                    });
        }
        Child rootChild = child(root, "", root.inArray && !root.alone ? Occurs.ANY : Occurs.ONCE);
        while (!pending.isEmpty()) {
            Pending next = pending.remove();
            nodes.set(
                    next.index(),
                    node(next.use().content(), next.key(), next.use().entry()));
        }
        return new ElementGraph(rootChild, nodes, prefixes(), statistics.json);
    }

    private static boolean isEntry(SampledMember member) {
        return member.name.equals(MapKeys.ENTRY);
    }

    private Child child(SampledMember member, String parentKey, Occurs occurs) {
        member.published = true;
        if (isEntry(member)) {
            boolean anyNamespace = statistics.json || member.content.attributes.find(Field.ENTRY_NAMESPACE) != null;
            return Child.entry(indexOf(member, parentKey), declarations++, occurs, member.nillable, anyNamespace);
        }
        return new Child(
                member.name,
                Child.Kind.ELEMENT,
                indexOf(member, parentKey),
                declarations++,
                occurs,
                member.nillable,
                null,
                Set.of(),
                null,
                "",
                Shaping.NONE);
    }

    private int indexOf(SampledMember member, String parentKey) {
        SampledContent content = member.content;
        if (!isEntry(member) && holdsOnlyText(content)) {
            return simpleNodes.computeIfAbsent(publishText(content), type -> add(Node.simple(type)));
        }
        return complexNodes.computeIfAbsent(new Use(content, isEntry(member)), use -> {
            int index = add(Node.simple(DataType.STRING));
            pending.add(new Pending(use, key(parentKey, member.name), index));
            return index;
        });
    }

    private int add(Node node) {
        nodes.add(node);
        return nodes.size() - 1;
    }

    private static String key(String parentKey, QName name) {
        String localName =
                name.getLocalPart().replace("\\", "\\\\").replace("/", "\\/").replace("{", "\\{");
        String key = parentKey + "/" + new QName(name.getNamespaceURI(), localName);
        return key.length() <= LONGEST_KEY
                ? key
                : UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString();
    }

    private boolean holdsOnlyText(SampledContent content) {
        return content.children.isEmpty()
                && content.attributes.isEmpty()
                && content.subtypes.isEmpty()
                && !content.mixesKinds()
                && !sometimesInArrays.contains(content)
                && hasText(content);
    }

    private boolean hasText(SampledContent content) {
        if (statistics.json) {
            boolean flag =
                    content.children.isEmpty() && content.attributes.isEmpty() && !sometimesInArrays.contains(content);
            return (content.hasText && !flag)
                    || content.kinds.isEmpty()
                    || content.usualKind == JsonKind.STRING
                    || !content.kinds.stream().allMatch(JsonKind::isContainer);
        }
        return content.hasText
                || (content.children.isEmpty() && (content.type != null || content.attributes.isEmpty()));
    }

    /** Returns the type of a value, and pins it so that later samples neither drop its column nor narrow it. */
    private static DataType publishText(SampledContent content) {
        boolean quotedToo = content.kinds.contains(JsonKind.STRING)
                && (content.kinds.contains(JsonKind.NUMBER) || content.kinds.contains(JsonKind.BOOLEAN));
        ValueType type = content.type == null || quotedToo ? ValueType.STRING : content.type;
        content.type = content.type == null ? null : type;
        content.hasText = true;
        return ValueTypes.columnFor(content, type);
    }

    private static DataType exact(ValueType type) {
        return DataType.of(type).withForm(DataType.Form.EXACT);
    }

    private Node node(SampledContent content, String key, boolean entry) {
        List<QName> subtypes = List.copyOf(content.subtypes);
        List<Field> attributes = attributes(content, entry);
        if (isProse(content)) {
            return new Node(key, "", subtypes, attributes, List.of(Field.text(DataType.MARKUP)), List.of());
        }
        List<Field> texts = hasText(content) ? List.of(Field.text(publishText(content))) : List.of();
        List<Child> children = new ArrayList<>();
        int bands = 0;
        for (List<SampledMember> band : SiblingOrder.bands(content.children)) {
            Occurs repeating = new Occurs(0, Occurs.UNBOUNDED, band.size() > 1 ? ++bands : 0);
            band.forEach(member -> children.add(child(member, key, member.repeats ? repeating : Occurs.OPTIONAL)));
        }
        // The layout gives an object that is always empty a column, which must stay when it gets members.
        if (attributes.isEmpty() && children.isEmpty()) {
            publishText(content);
        }
        return new Node(key, "", subtypes, attributes, texts, children);
    }

    private List<Field> attributes(SampledContent content, boolean entry) {
        List<Field> attributes = new ArrayList<>();
        if (entry) {
            attributes.add(Field.attribute(statistics.json ? Field.KEY : Field.ENTRY_NAME, DataType.STRING));
        }
        if (entry && content.attributes.find(Field.ENTRY_NAMESPACE) != null) {
            attributes.add(Field.attribute(Field.ENTRY_NAMESPACE, DataType.STRING));
        }
        // The column of an object that was always empty stays, and would pass for a string's.
        boolean seemsText = content.usualKind == JsonKind.OBJECT && content.children.isEmpty() && hasText(content);
        if (content.mixesKinds() || seemsText) {
            attributes.add(mark(
                    JsonNames.KIND, DataType.STRING, content.usualKind == null ? null : content.usualKind.label()));
        }
        if (sometimesInArrays.contains(content)) {
            attributes.add(mark(JsonNames.IN_ARRAY, exact(ValueType.BOOLEAN), content.wasSingle ? "false" : null));
        }
        for (List<SampledMember> band : SiblingOrder.bands(content.attributes)) {
            band.stream()
                    .filter(member -> !Field.namesEntry(member.name))
                    .forEach(member -> attributes.add(Field.attribute(member.name, publishText(member.content))));
        }
        return attributes;
    }

    /** @param earlier the value for the rows of earlier schemas, which lack the attribute */
    private static Field mark(QName name, DataType type, @Nullable String earlier) {
        Map<Integer, String> defaults = earlier == null ? Map.of() : Map.of(0, earlier);
        return new Field(name, type, false, defaults, Set.of(), null, "", Shaping.NONE);
    }

    private boolean isProse(SampledContent content) {
        List<SampledMember> children = content.children.list();
        return content.textRuns > 0
                && !content.equals(root.content)
                && children.stream().noneMatch(child -> child.published)
                && content.textRuns * 2
                        >= children.stream().mapToLong(child -> child.count).sum();
    }

    private Map<String, String> prefixes() {
        if (statistics.json) {
            return Map.of(JsonNames.NAMESPACE, JsonNames.PREFIX);
        }
        Map<String, String> prefixes = new HashMap<>(statistics.prefixes);
        Set<String> taken = new HashSet<>();
        statistics.prefixes.forEach((namespace, prefix) -> {
            if (!taken.add(prefix)) {
                prefixes.remove(namespace);
            }
        });
        return prefixes;
    }
}
