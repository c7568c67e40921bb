package dev.espalier.internal.paths;

import java.util.List;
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
    public sealed interface Filter {}

    /** {@code [2]}. */
    public record Position(int number) implements Filter {}

    /** {@code [local-name()='a b']}, which reaches JSON keys that are no XML names. */
    public record Named(String localName) implements Filter {}

    /** {@code [path='value']}, or {@code [path]} if the value is null. */
    public record Has(List<Step> path, @Nullable String value) implements Filter {}

    static Step of(Axis axis, String prefix, @Nullable String localName, List<Filter> filters) {
        return new Step(axis, prefix, localName, null, List.copyOf(filters), false, false);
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
