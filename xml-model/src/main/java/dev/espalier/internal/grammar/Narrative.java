package dev.espalier.internal.grammar;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Tells narrative, which is kept as one cell of markup, from other mixed content, which keeps its children. A mixed
 * type is narrative if a cycle of mixed types can be reached from it through mixed types only.
 *
 * @param <T> a type
 */
public final class Narrative<T> {
    private final Predicate<T> mixed;
    private final Function<T, List<T>> childTypes;
    private final Map<T, Boolean> verdicts = new HashMap<>();

    public Narrative(Predicate<T> mixed, Function<T, List<T>> childTypes) {
        this.mixed = mixed;
        this.childTypes = childTypes;
    }

    public boolean includes(T type) {
        if (!mixed.test(type)) {
            return false;
        }
        // Meeting a type again before its verdict is in means a cycle, so the provisional verdict is the right one.
        Boolean known = verdicts.putIfAbsent(type, true);
        if (known != null) {
            return known;
        }
        for (T child : childTypes.apply(type)) {
            if (includes(child)) {
                return true;
            }
        }
        verdicts.put(type, false);
        return false;
    }
}
