package dev.espalier.internal.grammar;

import dev.espalier.DataType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Shaping;
import dev.espalier.internal.graph.Wildcard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Numbers a graph's types as they are met and builds them afterwards, so that cycles and depth need no stack. */
public final class NodeNumbering {
    private final Map<Object, Integer> indexes = new HashMap<>();
    private final Map<Object, Integer> declarations = new HashMap<>();
    private final List<Supplier<Node>> recipes = new ArrayList<>();

    /** Returns the index of a type. The recipe runs once, later, and may ask for more types. */
    public int indexOf(Object type, Supplier<Node> recipe) {
        Integer known = indexes.putIfAbsent(type, recipes.size());
        if (known != null) {
            return known;
        }
        recipes.add(recipe);
        return recipes.size() - 1;
    }

    /** Returns the index of the type of elements that hold only a value. */
    public int simple(DataType type) {
        return indexOf(type, () -> Node.simple(type));
    }

    /** Returns the number of an element declaration. */
    public int declaration(Object declaration) {
        return Objects.requireNonNullElse(
                declarations.putIfAbsent(declaration, declarations.size()), declarations.size() - 1);
    }

    public Child wildcard(Wildcard wildcard, Occurs occurs, Set<Integer> variants) {
        return new Child(
                Wildcard.NAME,
                Child.Kind.WILDCARD,
                simple(DataType.MARKUP),
                declaration(Wildcard.NAME),
                occurs,
                false,
                null,
                variants,
                wildcard,
                "",
                Shaping.NONE);
    }

    public List<Node> build() {
        List<Node> nodes = new ArrayList<>();
        while (nodes.size() < recipes.size()) {
            nodes.add(recipes.get(nodes.size()).get());
        }
        return nodes;
    }
}
