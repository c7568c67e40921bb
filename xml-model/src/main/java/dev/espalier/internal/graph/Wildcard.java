package dev.espalier.internal.graph;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * The namespaces that a wildcard takes; no namespace is the empty string.
 *
 * @param excluding whether it takes all but the listed namespaces, rather than just those
 */
public record Wildcard(boolean excluding, Set<String> namespaces) {
    public static final QName NAME = new QName("*");
    public static final Wildcard ANY = new Wildcard(true, Set.of());

    public Wildcard {
        namespaces = Collections.unmodifiableSet(new TreeSet<>(namespaces));
    }

    public boolean takes(String namespace) {
        return namespaces.contains(namespace) != excluding;
    }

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
