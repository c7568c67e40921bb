package dev.espalier.parse.internal.groups;

import dev.espalier.Location;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.internal.xml.WrongRoot;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Deals with the elements that get no cell and no row where they stand. */
final class Strays {
    private final ElementStack stack;
    private final DocumentReader reader;

    Strays(ElementStack stack) {
        this.stack = stack;
        this.reader = stack.reader;
    }

    /** Notes an empty JSON array, which no cell can show. */
    void emptyList() {
        ParentElement parent = stack.top();
        KnownChild child = parent.state.childFor(reader.localName(), reader.namespace());
        if (child == null && stack.excludedInCurrent().matchesElement()) {
            stack.problems.ignore(stack.locate(reader.localName()));
        } else if (child == null) {
            Location where = stack.locate(reader.localName());
            stack.problems.unknown(
                    where,
                    () -> "[]",
                    () -> "Unknown member at " + where.path() + "."
                            + stack.expected(parent.state.children, reader.localName(), reader.namespace()));
        } else if (child.excludedPath == null) {
            parent.row.note(
                    parent.state.path(),
                    Shape.Mark.EMPTY_LIST,
                    child.kind == Child.Kind.ENTRY ? reader.localName() : child.label);
        }
    }

    /** Skips an element that a wildcard or an entry would take, if an excluded path matches it. */
    boolean withholds(ParentElement parent, KnownChild child) {
        if (child.kind == Child.Kind.ELEMENT || !child.exclusionsAt(reader).matchesElement()) {
            return false;
        }
        stack.countNames();
        stack.problems.ignore(parent.state.absolutePath() + "/" + child.label, 1);
        reader.skipElement();
        return true;
    }

    /** Returns the wildcard that takes an element for which there is no other room, or else disposes of the element. */
    @Nullable
    KnownChild unplaced(ParentElement parent, @Nullable KnownChild child, long lastId) {
        stack.countNames();
        if (child != null && child.excludedPath != null) {
            stack.problems.ignore(child.excludedPath, 1);
            reader.skipElement();
            return null;
        }
        KnownChild other = child == null ? null : parent.state.otherChildFor(reader.namespace());
        if (other != null && other.excludedPath == null && (other.rows != null || parent.admitFolded(other, lastId))) {
            return other;
        }
        if (stack.depth() == 0) {
            throw WrongRoot.error(reader, parent.use.slot.child().name());
        }
        Location where = stack.locate(reader.localName());
        Exclusions excluded = stack.excludedInCurrent();
        if (excluded.matchesElement()) {
            stack.problems.ignore(where);
            reader.skipElement();
            return null;
        }
        String name = reader.localName();
        String namespace = reader.namespace();
        Supplier<String> reason = () -> child == null
                ? "Unknown element at " + where.path() + "." + stack.expected(parent.state.children, name, namespace)
                : "The element at " + where.path()
                        + " occurs again, but the schema has room for one. Declare that it repeats.";
        boolean[] captured = {false};
        stack.problems.unknown(
                where,
                () -> {
                    captured[0] = true;
                    return stack.capture()
                            .without(excluded, () -> stack.problems.ignore(where))
                            .element()
                            .toString();
                },
                reason);
        if (!captured[0]) {
            reader.skipElement();
        }
        return null;
    }
}
