package dev.espalier.internal.sample;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds the strongly connected components of a graph by Tarjan's method, without recursion as graphs can be deep. */
final class Cycles<T> {
    private static final int FINISHED = Integer.MAX_VALUE;

    private static final class Visit<T> {
        final Iterator<T> successors;
        final int index;
        int lowest;

        Visit(Iterator<T> successors, int index) {
            this.successors = successors;
            this.index = index;
            this.lowest = index;
        }
    }

    private final Function<T, List<T>> successors;
    private final Map<T, Integer> indexes = new HashMap<>();
    private final List<T> unfinished = new ArrayList<>();
    private final List<List<T>> components = new ArrayList<>();

    private Cycles(Function<T, List<T>> successors) {
        this.successors = successors;
    }

    /** Returns the sets of nodes that all lead to each other, each after those that it leads to. */
    static <T> List<List<T>> components(List<T> starts, Function<T, List<T>> successors) {
        Cycles<T> cycles = new Cycles<>(successors);
        for (T start : starts) {
            if (!cycles.indexes.containsKey(start)) {
                cycles.search(start);
            }
        }
        return cycles.components;
    }

    private void search(T start) {
        Deque<Visit<T>> path = new ArrayDeque<>(List.of(visit(start)));
        while (!path.isEmpty()) {
            Visit<T> visit = path.element();
            if (visit.successors.hasNext()) {
                T next = visit.successors.next();
                Integer index = indexes.get(next);
                if (index == null) {
                    path.push(visit(next));
                } else {
                    visit.lowest = Math.min(visit.lowest, index);
                }
            } else {
                path.pop();
                if (visit.lowest == visit.index) {
                    finish(unfinished.subList(visit.index, unfinished.size()));
                } else {
                    path.element().lowest = Math.min(path.element().lowest, visit.lowest);
                }
            }
        }
    }

    private Visit<T> visit(T node) {
        indexes.put(node, unfinished.size());
        unfinished.add(node);
        return new Visit<>(successors.apply(node).iterator(), unfinished.size() - 1);
    }

    private void finish(List<T> component) {
        components.add(List.copyOf(component));
        component.forEach(node -> indexes.put(node, FINISHED));
        component.clear();
    }
}
