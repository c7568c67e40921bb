package dev.espalier.internal.sample;

import dev.espalier.ValueType;
import dev.espalier.internal.json.JsonKind;
import dev.espalier.internal.json.JsonNames;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import javax.xml.namespace.QName;

/** Finds the JSON objects and XML elements that are used as maps, and merges their members into one entry. */
final class MapFinder {
    /** No record has this many keys that look like data by accident. */
    private static final int CERTAIN_DATA_KEYS = 8;
    /** More keys than a table should have columns. */
    private static final int CERTAIN_KEYS = 1_000;
    /** No record has this many objects with a key in common. */
    private static final int CERTAIN_OBJECTS = 128;

    /** The widest records of XML, such as tax returns and surveys, stay well below this. */
    private static final int CERTAIN_NAMES = 5_000;

    private static final int LIKE_OBJECTS = 12;
    private static final int SPARSE_KEYS = 16;
    private static final int MANY_OBJECTS = 64;
    private static final int KEYS_OF_A_LONE_OBJECT = 200;

    private static final QName CONTEXT = new QName("contextRef");

    private MapFinder() {}

    /** Merges the maps that no further sample could disprove, and returns whether there were new ones. */
    static boolean mergeCertain(SampledContent document, Set<SampledContent> records, boolean json) {
        return merge(
                document, records, object -> json ? mergeKeys(object, certainKeys(object)) : mergeCertainNames(object));
    }

    /** Merges all that look like maps now that the samples are read, and returns whether there were new ones. */
    static boolean mergeLikely(SampledContent document, Set<SampledContent> records, boolean json) {
        return merge(
                document, records, object -> json ? mergeKeys(object, likelyKeys(object)) : mergeLikelyNames(object));
    }

    // From the top down, since merging a map's values adds to the evidence on the maps inside them.
    private static boolean merge(
            SampledContent document, Set<SampledContent> records, Predicate<SampledContent> mergesKeys) {
        boolean merged = false;
        Set<SampledContent> seen = new HashSet<>();
        Deque<SampledContent> queue = new ArrayDeque<>(document.below());
        while (!queue.isEmpty()) {
            SampledContent object = queue.remove().current();
            if (!object.children.isEmpty() && seen.add(object)) {
                merged |= !records.contains(object) && mergesKeys.test(object);
                queue.addAll(object.current().below());
            }
        }
        return merged;
    }

    private static boolean mergeKeys(SampledContent object, MapKeys found) {
        object.mapKeys = object.mapKeys.or(found);
        return mergeKeys(
                object,
                openKeys(object).stream()
                        .filter(key -> object.mapKeys.takes("", key.name.getLocalPart()))
                        .toList());
    }

    private static boolean mergeKeys(SampledContent object, List<SampledMember> keys) {
        SampledMember entry = object.children.find(MapKeys.ENTRY);
        if (entry == null) {
            if (keys.isEmpty()) {
                return false;
            }
            entry = object.children.add(new SampledMember(MapKeys.ENTRY, MapKeys.ENTRY, new SampledContent()));
            entry.repeats = true;
        }
        if (object.mapKeys == MapKeys.ALL) {
            entry.followers.addAny();
        }
        keys.forEach(object.children::remove);
        keys.forEach(entry::add);
        for (SampledMember key : keys) {
            entry.content.merge(key.content);
            entry.content.current().noteEntryIn(key.name.getNamespaceURI());
        }
        Set<QName> gone = keys.stream().map(key -> key.alias).collect(Collectors.toSet());
        for (SampledMember sibling : object.children.list()) {
            if (sibling.followers
                    .names()
                    .filter(names -> names.stream().anyMatch(gone::contains))
                    .isPresent()) {
                sibling.followers.add(MapKeys.ENTRY);
            }
        }
        return !keys.isEmpty();
    }

    /** Returns the keys that no schema shows yet. */
    private static List<SampledMember> openKeys(SampledContent object) {
        return object.children.list().stream()
                .filter(child ->
                        !child.published && !child.name.getNamespaceURI().equals(JsonNames.NAMESPACE))
                .toList();
    }

    private static MapKeys certainKeys(SampledContent object) {
        List<SampledMember> keys = openKeys(object);
        List<SampledMember> named =
                keys.stream().filter(key -> !key.alias.equals(MapKeys.ENTRY)).toList();
        if (named.size() > CERTAIN_KEYS
                || (named.size() > CERTAIN_OBJECTS && commonest(owners(named)) > CERTAIN_OBJECTS)) {
            return MapKeys.ALL;
        }
        return countData(keys) >= CERTAIN_DATA_KEYS ? MapKeys.DATA : MapKeys.NONE;
    }

    private static long countData(List<SampledMember> keys) {
        return keys.stream()
                .filter(key -> MapKeys.DATA.takes("", key.name.getLocalPart()))
                .count();
    }

    private static MapKeys likelyKeys(SampledContent object) {
        List<SampledMember> keys = openKeys(object);
        boolean isMap = object.mapKeys != MapKeys.NONE;
        if (countData(keys) == keys.size()) {
            boolean allKeys = keys.size() + (isMap ? 1 : 0) == object.children.size();
            return allKeys ? MapKeys.ALL : MapKeys.NONE;
        }
        List<SampledMember> values = object.children.list();
        if (!areOfOneKind(values)) {
            return MapKeys.NONE;
        }
        boolean objects =
                values.stream().anyMatch(value -> value.content.current().kinds.contains(JsonKind.OBJECT));
        boolean likely = objects
                ? (isMap || keys.size() >= LIKE_OBJECTS) && haveLikeMembers(values)
                : isSparse(object, keys) || (object.count == 1 && keys.size() > KEYS_OF_A_LONE_OBJECT);
        return likely ? MapKeys.ALL : MapKeys.NONE;
    }

    /** XML has wide records, and formats whose every element has one attribute, so it takes more to call one a map. */
    private static boolean mergeCertainNames(SampledContent element) {
        List<SampledMember> names = openKeys(element);
        return mergeKeys(element, countData(names) >= CERTAIN_DATA_KEYS ? MapKeys.DATA : MapKeys.NONE)
                || (names.size() > CERTAIN_KEYS && mergeLikelyNames(element));
    }

    private static boolean mergeLikelyNames(SampledContent element) {
        List<SampledMember> names = openKeys(element);
        List<SampledMember> values = element.children.list();
        if (element.textRuns > 0 || names.isEmpty()) {
            return false;
        }
        long parents = values.stream()
                .filter(value -> !value.content.current().children.isEmpty())
                .count();
        boolean likely = parents == 0
                ? names.size() > CERTAIN_NAMES && isSparse(element, names)
                : parents == values.size()
                        && (element.mapKeys != MapKeys.NONE
                                || (names.size() >= LIKE_OBJECTS && !areWrappedFields(values)))
                        && haveLikeMembers(values);
        return likely ? mergeKeys(element, MapKeys.ALL) : mergeKeys(element, facts(element, names));
    }

    /**
     * Tells the fields of a record that each wrap a value, as in {@code <price><value>}, from the entries of a map: they
     * have only one child in common, or a child of one name has values of several types.
     */
    private static boolean areWrappedFields(List<SampledMember> values) {
        Map<QName, Set<ValueType>> types = new HashMap<>();
        for (SampledMember value : values) {
            for (SampledMember child : value.content.current().children.list()) {
                ValueType type = child.content.current().type;
                if (type != null) {
                    types.computeIfAbsent(child.name, first -> new HashSet<>())
                            .add(type.isNumeric() ? ValueType.DECIMAL : type);
                }
            }
        }
        return types.values().stream().anyMatch(seen -> seen.size() > 1)
                || owners(values).values().stream()
                                .filter(count -> count * 4L >= values.size() * 3L)
                                .count()
                        < 2;
    }

    /** Returns the facts of XBRL, which stand among its contexts and units, if there are many. */
    private static List<SampledMember> facts(SampledContent element, List<SampledMember> names) {
        List<SampledMember> facts = names.stream().filter(MapFinder::isFact).toList();
        SampledMember entry = element.children.find(MapKeys.ENTRY);
        long repeating = facts.stream().filter(name -> name.repeats).count();
        return (entry != null ? isFact(entry) : facts.size() > MANY_OBJECTS || repeating >= LIKE_OBJECTS)
                ? facts
                : List.of();
    }

    private static boolean isFact(SampledMember value) {
        SampledContent content = value.content.current();
        SampledMember context = content.attributes.find(CONTEXT);
        return context != null && context.count == content.count && content.children.isEmpty();
    }

    private static boolean areOfOneKind(List<SampledMember> values) {
        return values.stream()
                        .filter(value -> !value.content.current().kinds.isEmpty())
                        .map(value -> List.of(value.inArray, value.content.current().kinds))
                        .distinct()
                        .count()
                <= 1;
    }

    /** Returns whether there are many keys, of which an object has under a quarter and none is nearly always there. */
    private static boolean isSparse(SampledContent object, List<SampledMember> keys) {
        // The items of an array count one by one, so they tell nothing beyond that the key is there.
        long[] uses = keys.stream()
                .mapToLong(key -> Math.min(key.count, key.inArray ? object.count / 2 : object.count))
                .toArray();
        return keys.size() >= SPARSE_KEYS
                && LongStream.of(uses).sum() * 4 < object.count * keys.size()
                && LongStream.of(uses).allMatch(count -> count * 10 < object.count * 9);
    }

    /** Returns whether most of the objects have one key in common and, unless they are very many, a third of all. */
    private static boolean haveLikeMembers(List<SampledMember> values) {
        Map<QName, Integer> owners = owners(values);
        long objects = values.stream()
                .filter(value -> !value.content.current().children.isEmpty())
                .count();
        long members = owners.values().stream().mapToLong(count -> count).sum();
        return commonest(owners) * 4L >= objects * 3
                && (objects > MANY_OBJECTS || members * 3 >= objects * owners.size());
    }

    /** Returns, for each key inside the values, how many of them have it. */
    private static Map<QName, Integer> owners(List<SampledMember> values) {
        Map<QName, Integer> owners = new HashMap<>();
        for (SampledMember value : values) {
            value.content.current().children.list().stream()
                    .map(child -> child.alias)
                    .distinct()
                    .forEach(name -> owners.merge(name, 1, Integer::sum));
        }
        return owners;
    }

    private static int commonest(Map<QName, Integer> owners) {
        return owners.isEmpty() ? 0 : Collections.max(owners.values());
    }
}
