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
        /** Any member of a JSON object that is used as a map. Its type has the attribute {@link Field#KEY}. */
        ENTRY
    }

    public Child {
        variants = variants.isEmpty() ? Set.of() : Collections.unmodifiableSet(new TreeSet<>(variants));
    }

    public static Child element(QName name, int node, int declaration, Occurs occurs) {
        return new Child(name, Kind.ELEMENT, node, declaration, occurs, false, null, Set.of(), null, "", Shaping.NONE);
    }

    public Child withNode(int node) {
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

    public Child withOccurs(Occurs occurs) {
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
