package dev.espalier.parse.internal.views;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.internal.xml.DocumentReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds out, in one source, which namespace each name stands for where neither the view nor a schema says.
 *
 * <p>A prefix means what the document declares. A name without one means the element in its parent's namespace or in
 * none. An element of another namespace is taken on a guess, which a better one overturns until a row depends on it.
 */
final class NameBindings {
    private static final class Binding {
        final PathEdge edge;
        final String namespace;
        final boolean own;
        final Condition condition;

        @Nullable
        DataException rivalry;

        Binding(PathEdge edge, String namespace, boolean own) {
            this.edge = edge;
            this.namespace = namespace;
            this.own = own;
            this.condition = own ? Condition.TRUE : new Condition(Condition.Truth.OPEN);
        }
    }

    /** The bindings at one moment. */
    static final class Known {
        private final @Nullable Binding[] byEdge;

        private Known(@Nullable Binding[] byEdge) {
            this.byEdge = byEdge;
        }
    }

    private final DocumentReader reader;
    private final @Nullable Binding[] byEdge;
    private final @Nullable String[] certain;
    private final List<Binding> guesses = new ArrayList<>();
    private final Map<String, Location> undeclared = new LinkedHashMap<>();
    private final Set<String> declared = new HashSet<>();

    NameBindings(DocumentReader reader, int edges) {
        this.reader = reader;
        this.byEdge = new Binding[edges];
        this.certain = new String[edges];
    }

    /** Tests a name, and returns whether an edge takes it in this namespace from now on. */
    boolean alwaysTakes(PathEdge edge, String namespace, String parentNamespace) {
        return test(edge, namespace, parentNamespace).holds() && isCertain(edge, namespace);
    }

    @SuppressWarnings("ReferenceEquality") // Interned.
    private boolean isCertain(PathEdge edge, String namespace) {
        return certain[edge.id] == namespace;
    }

    /** Returns on what condition a name that an edge takes is in the right namespace. */
    Condition test(PathEdge edge, String namespace, String parentNamespace) {
        if (isCertain(edge, namespace)) {
            return Condition.TRUE;
        }
        Condition condition = decide(edge, namespace, parentNamespace);
        // What a prefix stands for can change from element to element.
        if (condition.holds() && (edge.namespace != null || edge.step.prefix().isEmpty())) {
            certain[edge.id] = namespace;
        }
        return condition;
    }

    private Condition decide(PathEdge edge, String namespace, String parentNamespace) {
        if (edge.namespace != null) {
            return edge.namespace.equals(namespace) ? Condition.TRUE : Condition.FALSE;
        }
        Binding known = byEdge[edge.id];
        if (known != null && known.namespace.equals(namespace)) {
            return known.condition;
        }
        if (!edge.step.prefix().isEmpty()) {
            return testPrefix(edge.step.prefix(), namespace);
        }
        return edge.localName == null
                ? Condition.TRUE
                : bind(edge, known, namespace, namespace.isEmpty() || namespace.equals(parentNamespace));
    }

    private Condition testPrefix(String prefix, String namespace) {
        String meaning = reader.resolve(prefix);
        if (meaning != null) {
            declared.add(prefix);
        } else {
            undeclared.computeIfAbsent(prefix, unused -> reader.location());
        }
        return namespace.equals(meaning) ? Condition.TRUE : Condition.FALSE;
    }

    private Condition bind(PathEdge edge, @Nullable Binding known, String namespace, boolean own) {
        if (known != null) {
            if (known.own && !own) {
                return Condition.FALSE;
            }
            if (known.condition.holds()) {
                throw ambiguous(known, namespace);
            }
            if (!own) {
                known.rivalry = known.rivalry != null ? known.rivalry : ambiguous(known, namespace);
                return Condition.FALSE;
            }
            known.condition.settle(false);
            guesses.remove(known);
        }
        Binding binding = new Binding(edge, namespace, own);
        byEdge[edge.id] = binding;
        if (!own) {
            guesses.add(binding);
        }
        return binding.condition;
    }

    private DataException ambiguous(Binding known, String other) {
        return new DataException(
                reader.location(),
                "In a view's path, " + PathResolver.ambiguity(known.edge.step, known.namespace, other));
    }

    /** Stands by the guesses that the values of a finished element rest on. */
    void confirm(PathLevel finished) {
        for (int i = guesses.size() - 1; i >= 0; i--) {
            Binding guess = guesses.get(i);
            PathLevel level = guess.edge.level;
            if (level.view == finished.view
                    && (finished.use != PathLevel.Use.PREDICATE || level.use == PathLevel.Use.PREDICATE)) {
                if (guess.rivalry != null) {
                    throw guess.rivalry;
                }
                guesses.remove(i).condition.settle(true);
            }
        }
    }

    boolean hasGuesses() {
        return !guesses.isEmpty();
    }

    /** Returns what is known so far. There must be no guesses. */
    Known known() {
        return new Known(byEdge.clone());
    }

    void assume(Known known) {
        System.arraycopy(known.byEdge, 0, byEdge, 0, byEdge.length);
    }

    /** Returns whether a later stretch of the document, read by itself, took names as these bindings would have. */
    boolean agreesWith(NameBindings later) {
        for (int i = 0; i < byEdge.length; i++) {
            Binding ours = byEdge[i];
            Binding theirs = later.byEdge[i];
            if (ours != null
                    && theirs != null
                    && !(ours.namespace.equals(theirs.namespace) && ours.own == theirs.own)) {
                return false;
            }
        }
        return !later.hasGuesses() && later.undeclared.isEmpty();
    }

    /** Takes over what such a stretch has found out. */
    void adopt(NameBindings later) {
        Arrays.setAll(byEdge, i -> byEdge[i] != null ? byEdge[i] : later.byEdge[i]);
        declared.addAll(later.declared);
    }

    /** Fails if a prefix never meant anything, since its columns would be null for no visible reason. */
    void finish() {
        undeclared.forEach((prefix, where) -> {
            if (!declared.contains(prefix)) {
                throw new DataException(
                        where,
                        "A view's path has the prefix \"" + prefix
                                + "\", which the document does not declare here. Bind it to its namespace, or leave it out.");
            }
        });
    }
}
