package dev.espalier.internal.path;

import dev.espalier.internal.path.Step.Axis;
import dev.espalier.internal.xml.Exclusions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * How far some paths have got at one element, going by names alone. It follows a graph and a document alike. Immutable.
 */
public final class PathMatcher implements Exclusions {
    /** In place of the index of a child or attribute that the schema does not declare. */
    public static final int UNDECLARED = -1;

    /** A point in a path: before a step, or at the path's end if that is null. */
    private record Point(NodePath path, @Nullable Step next) {
        boolean isBefore(Axis axis) {
            return next != null && next.axis() == axis;
        }

        boolean passes(Axis axis, QName name, int index) {
            if (next == null || next.axis() != axis) {
                return false;
            }
            // No schema tells the namespace of an undeclared name, so one without a prefix matches in any.
            boolean anywhere = index == UNDECLARED && next.prefix().isEmpty();
            return next.takes(anywhere ? new QName(next.namespace(), name.getLocalPart()) : name, index);
        }
    }

    private final List<Point> points;
    private final BitSet reached;

    private PathMatcher(List<Point> points, BitSet reached) {
        this.points = points;
        this.reached = reached;
    }

    /** Starts some paths that lead only down. Their predicates are not tested, except those on names. */
    public static PathMatcher of(List<NodePath> paths) {

        List<Point> points = new ArrayList<>();
        BitSet starts = new BitSet();
        for (NodePath path : paths) {
            starts.set(points.size());
            path.steps().forEach(step -> points.add(new Point(path, step)));
            points.add(new Point(path, null));
        }
        return new PathMatcher(points, starts).arrive(starts, new QName(""));
    }

    @Override
    public PathMatcher child(QName name) {
        return child(name, UNDECLARED);
    }

    /** Goes down to a child, given its index among the children of its parent's type. */
    public PathMatcher child(QName name, int index) {
        return child(name, point -> point.passes(Axis.CHILD, name, index));
    }

    /** Goes down to an element of a document without a schema, given what the prefixes of the paths stand for there. */
    public PathMatcher child(QName name, Map<String, String> namespaces) {
        return child(
                name,
                point -> point.passes(Axis.CHILD, name, UNDECLARED)
                        && point.next() != null
                        && (point.next().prefix().isEmpty()
                                || name.getNamespaceURI()
                                        .equals(namespaces.get(point.next().prefix()))));
    }

    private PathMatcher child(QName name, Predicate<Point> passes) {
        BitSet below = new BitSet();
        for (int i = reached.nextSetBit(0); i >= 0; i = reached.nextSetBit(i + 1)) {
            if (points.get(i).isBefore(Axis.ANY_DEPTH)) {
                below.set(i);
            } else if (passes.test(points.get(i))) {
                below.set(i + 1);
            }
        }
        return arrive(below, name);
    }

    /** Takes the steps that stay at an element. */
    private PathMatcher arrive(BitSet at, QName name) {
        for (int i = at.nextSetBit(0); i >= 0; i = at.nextSetBit(i + 1)) {
            if (points.get(i).isBefore(Axis.ANY_DEPTH) || points.get(i).passes(Axis.SELF, name, 0)) {
                at.set(i + 1);
            }
        }
        return new PathMatcher(points, at);
    }

    /** Returns whether no path can match at or below this element. */
    public boolean isEmpty() {
        return reached.isEmpty();
    }

    @Override
    public boolean matchesElement() {
        return endsHere(false);
    }

    /** Returns whether a path ends in the {@code text()} of this element. */
    @Override
    public boolean matchesText() {
        return endsHere(true);
    }

    private boolean endsHere(boolean inText) {
        return reached.stream()
                .mapToObj(points::get)
                .anyMatch(point -> point.next() == null && point.path().ownText() == inText);
    }

    @Override
    public boolean matchesAttribute(QName name) {
        return matchesAttribute(name, UNDECLARED);
    }

    /** Returns whether a path has steps left to take from this element. */
    boolean goesOn() {
        return reached.stream().anyMatch(i -> points.get(i).next() != null);
    }

    public boolean matchesAttribute(QName name, int index) {
        return reached.stream().anyMatch(i -> points.get(i).passes(Axis.ATTRIBUTE, name, index));
    }

    /** Returns the points that have been reached, each by its number. */
    BitSet reached() {
        return reached;
    }

    PathMatcher at(BitSet others) {
        return new PathMatcher(points, others);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PathMatcher matcher && reached.equals(matcher.reached);
    }

    @Override
    public int hashCode() {
        return reached.hashCode();
    }
}
