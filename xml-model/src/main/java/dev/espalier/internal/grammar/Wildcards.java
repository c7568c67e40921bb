package dev.espalier.internal.grammar;

import dev.espalier.internal.graph.Wildcard;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Combines wildcards. */
public final class Wildcards {
    private Wildcards() {}

    /** Returns a wildcard that takes what either takes; null takes nothing. */
    public static @Nullable Wildcard union(@Nullable Wildcard a, @Nullable Wildcard b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        boolean excluding = a.excluding() || b.excluding();
        Set<String> namespaces = new HashSet<>(a.namespaces());
        namespaces.addAll(b.namespaces());
        namespaces.removeIf(namespace -> excluding && (a.takes(namespace) || b.takes(namespace)));
        return new Wildcard(excluding, namespaces);
    }
}
