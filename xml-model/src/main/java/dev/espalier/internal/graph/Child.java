package dev.espalier.internal.graph;

import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * A use of a type as an element of another.
 *
 * @param name the element's name; {@link Wildcard#NAME} for a wildcard or a map's entry
 * @param kind what it matches
 * @param node the index of its type in {@link ElementGraph#nodes()}
 * @param declaration the same for all uses of one element declaration, which the element limit counts once
 * @param occurs how often it occurs in its parent
 * @param defaultValue the value of the element when it is empty
 * @param variants see {@link Node}
 * @param wildcard the namespaces that a wildcard takes
 * @param description the source's documentation, or empty
 * @param shaping what the user did to it
 */
public record Child(
        QName name,
        Kind kind,
        int node,
        int declaration,
        Occurs occurs,
        boolean nillable,
        @Nullable String defaultValue,
        Set<Integer> variants,
        @Nullable Wildcard wildcard,
        String description,
        Shaping shaping) {
    /** What a child matches. */
    public enum Kind {
        /** Elements of one name. */
        ELEMENT,
        /** Elements that no sibling takes. Its type is simple markup, whose one cell holds the whole element. */
        WILDCARD,
        /**
         * Any element or JSON member whose name is data. Its type has an attribute for the name: {@link Field#KEY} or {@link
         * Field#ENTRY_NAME}.
         */
        ENTRY
    }

    public Child {
        variants = variants.isEmpty() ? Set.of() : Collections.unmodifiableSet(new TreeSet<>(variants));
    }

    public static Child element(QName name, int node, int declaration, Occurs occurs) {
        return new Child(name, Kind.ELEMENT, node, declaration, occurs, false, null, Set.of(), null, "", Shaping.NONE);
    }

    /** Returns the entry of a type, which takes names in a namespace only if the type has room for that. */
    public static Child entry(int node, int declaration, Occurs occurs, boolean nillable, boolean anyNamespace) {
        Wildcard namespaces = anyNamespace ? null : new Wildcard(false, Set.of(""));
        return new Child(
                Wildcard.NAME,
                Kind.ENTRY,
                node,
                declaration,
                occurs,
                nillable,
                null,
                Set.of(),
                namespaces,
                "",
                Shaping.NONE);
    }

    /** Returns this element as the child of some variants of another type. */
    public Child placed(int node, int declaration, Occurs occurs, Set<Integer> variants) {
        return new Child(
                name,
                kind,
                node,
                declaration,
                occurs,
                nillable,
                defaultValue,
                variants,
                wildcard,
                description,
                shaping);
    }

    public Child withNode(int node) {
        return placed(node, declaration, occurs, variants);
    }

    public Child withOccurs(Occurs occurs) {
        return placed(node, declaration, occurs, variants);
    }

    public Child withShaping(Shaping shaping) {
        return new Child(
                name,
                kind,
                node,
                declaration,
                occurs,
                nillable,
                defaultValue,
                variants,
                wildcard,
                description,
                shaping);
    }
}
