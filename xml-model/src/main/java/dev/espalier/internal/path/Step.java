package dev.espalier.internal.path;

import java.util.List;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * One step down a path.
 *
 * @param prefix as written, or empty
 * @param localName null for any name
 * @param namespace null if the document must tell
 * @param once whether a schema promises that a parent has at most one such child
 * @param defaulted whether a schema may supply a value that the document leaves out
 */
public record Step(
        Axis axis,
        String prefix,
        @Nullable String localName,
        @Nullable String namespace,
        List<Filter> filters,
        boolean once,
        boolean defaulted) {

    /** Where a step looks. */
    public enum Axis {
        CHILD,
        ATTRIBUTE,
        SELF,
        /** {@code //}: the element itself and all below it. */
        ANY_DEPTH
    }

    /** A predicate. Each can be decided by the end tag of the element that it is about. */
    public sealed interface Filter {
        /** Returns whether it depends on what is inside the element. */
        default boolean testsContent() {
            return this instanceof Has || this instanceof Logic;
        }
    }

    /** {@code [2]}. */
    public record Position(int number) implements Filter {}

    /** {@code [local-name()='a b']}, which reaches JSON keys that are no XML names. */
    public record Named(String localName) implements Filter {}

    /** One declaration where a name does not tell: a wildcard, or a member that subtypes declare differently. */
    record Declared(int index) implements Filter {}

    /** {@code [path='value']}, or {@code [path]} if there is no comparison. */
    public record Has(NodePath path, @Nullable Comparison comparison) implements Filter {
        /** Returns the one text that the path must lead to, if there is one. */
        public @Nullable String value() {
            return comparison == null || comparison.operator() != Comparison.Operator.EQUAL || path.endsInName()
                    ? null
                    : comparison.literal();
        }
    }

    /** {@code a and b}, {@code a or b} or {@code not(a)}. */
    public record Logic(Connective connective, List<Filter> operands) implements Filter {}

    /** How a {@link Logic} joins its operands. */
    public enum Connective {
        AND,
        OR,
        NOT
    }

    static Step of(Axis axis, String prefix, @Nullable String localName, List<Filter> filters) {
        return new Step(axis, prefix, localName, null, List.copyOf(filters), false, false);
    }

    /** Returns whether a name passes, given its index in its parent's type or {@link PathMatcher#UNDECLARED}. */
    public boolean takes(QName name, int index) {
        boolean undeclared = index == PathMatcher.UNDECLARED;
        boolean passes = (localName == null || localName.equals(name.getLocalPart()))
                && (namespace == null || namespace.equals(name.getNamespaceURI()));
        for (int i = 0; passes && i < filters.size(); i++) {
            passes = filters.get(i) instanceof Named named
                    ? named.localName().equals(name.getLocalPart())
                    : undeclared || !(filters.get(i) instanceof Declared declared) || declared.index() == index;
        }
        return passes;
    }

    /** Returns the one local name that passes, be it written as a name or in a predicate, or null for any. */
    public @Nullable String onlyName() {
        return filters.stream()
                .flatMap(filter -> filter instanceof Named named ? Stream.of(named.localName()) : Stream.empty())
                .findFirst()
                .orElse(localName);
    }

    /** Returns whether at most one child of a parent can pass. */
    public boolean isSingle() {
        return axis == Axis.SELF || once || filters.stream().anyMatch(Position.class::isInstance);
    }

    /** Returns the step as written, without its predicates. */
    public String label() {
        return (axis == Axis.ATTRIBUTE ? "@" : "")
                + (prefix.isEmpty() ? "" : prefix + ":")
                + (localName == null ? "*" : localName);
    }
}
