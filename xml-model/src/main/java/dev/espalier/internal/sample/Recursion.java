package dev.espalier.internal.sample;

import dev.espalier.internal.json.JsonNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;

/**
 * Merges each element into an ancestor of the same name with which it shares a child. Inside a cycle, every element is
 * an ancestor of every other.
 *
 * <p>More samples never undo such a merge, and merges never prevent each other. So it may be done at any time to save
 * memory, and the outcome is the same.
 */
final class Recursion {
    /** A child's name among those that the ancestors of one name have. */
    private record Sign(Map<QName, SampledContent> owners, QName child) {}

    /** A cycle, or an element outside any, on the way down: what it added to the scope and what is left below it. */
    private record Visit(List<Sign> signs, Iterator<List<SampledContent>> below) {}

    private final Map<SampledContent, QName> names = new HashMap<>();
    private final Map<SampledContent, List<SampledContent>> cycles = new HashMap<>();
    private final Map<QName, Map<QName, SampledContent>> scope = new HashMap<>();
    private final Map<SampledContent, List<SampledContent>> merges = new LinkedHashMap<>();

    private Recursion() {}

    /** Makes the merges that are due, and returns whether there were any, in which case more may be due. */
    static boolean fold(SampledContent document) {
        Recursion recursion = new Recursion();
        recursion.search(document);
        recursion.merges.forEach((ancestor, descendants) -> descendants.forEach(ancestor::merge));
        return !recursion.merges.isEmpty();
    }

    // Cycles only ever come from merging along a path, so with each taken as one node the statistics are a tree.
    private void search(SampledContent document) {
        for (List<SampledContent> cycle : Cycles.components(List.of(document), Recursion::parentsBelow)) {
            cycle.forEach(content -> cycles.put(content, cycle));
        }
        Deque<Visit> path = new ArrayDeque<>(List.of(enter(List.of(document))));
        while (!path.isEmpty()) {
            if (path.element().below().hasNext()) {
                path.push(enter(path.element().below().next()));
            } else {
                path.pop().signs().forEach(sign -> sign.owners().remove(sign.child()));
            }
        }
    }

    private static List<SampledContent> parentsBelow(SampledContent content) {
        List<SampledContent> below = content.below();
        below.removeIf(child -> child.children.isEmpty());
        return below;
    }

    private Visit enter(List<SampledContent> cycle) {
        cycle.forEach(cycles::remove);
        List<List<SampledContent>> below = new ArrayList<>();
        for (SampledContent content : cycle) {
            for (SampledMember child : content.children.list()) {
                // The levels of nested arrays and maps have no names of their own, so they prove no recursion.
                if (!child.alias.getNamespaceURI().equals(JsonNames.NAMESPACE)) {
                    names.put(child.content.current(), child.name);
                }
                List<SampledContent> next = cycles.remove(child.content.current());
                if (next != null) {
                    below.add(next);
                }
            }
        }
        List<Sign> signs = new ArrayList<>();
        cycle.forEach(content -> compare(content, signs));
        return new Visit(signs, below.iterator());
    }

    private void compare(SampledContent content, List<Sign> signs) {
        QName name = names.get(content);
        if (name == null) {
            return;
        }
        Map<QName, SampledContent> owners = scope.computeIfAbsent(name, first -> new HashMap<>());
        for (SampledMember child : content.children.list()) {
            SampledContent ancestor = owners.putIfAbsent(child.alias, content);
            if (ancestor == null) {
                signs.add(new Sign(owners, child.alias));
            } else if (!ancestor.equals(content)) {
                merges.computeIfAbsent(ancestor, first -> new ArrayList<>()).add(content);
            }
        }
    }
}
