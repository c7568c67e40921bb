package dev.espalier.internal.graph;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.namespace.QName;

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
}
