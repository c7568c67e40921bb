package dev.espalier.parse.internal.groups;

import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.parse.internal.run.MarkupCapture;
import dev.espalier.parse.internal.run.NameTable;
import dev.espalier.parse.internal.run.OpenRow;
import dev.espalier.parse.internal.run.Pass;
import dev.espalier.parse.internal.run.Problems;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Where the machine is: the open elements that have children, and the element being read below them. */
final class ElementStack {
    private static final int REMEMBERED_NAMES = 100;

    private record Unexpected(NameTable<?> among, String localName, String namespace) {}

    final DocumentReader reader;
    final Problems problems;
    final ReadLimits limits;
    final Scalar scalar;

    private ParentElement[] parents = {
        new ParentElement(), new ParentElement(), new ParentElement(), new ParentElement()
    };
    private final Exclusions excludedOutside;
    private int depth;
    private boolean countsNames;
    private ParentElement top = parents[0];
    private @Nullable MarkupCapture capture;
    private @Nullable Map<Unexpected, String> advice;

    /** Starts outside all elements, in a state that stands for what is around them. */
    ElementStack(Pass pass, DocumentReader reader, ElementState outside, Exclusions excludedOutside) {
        this.excludedOutside = excludedOutside;
        this.reader = reader;
        this.problems = pass.problems();
        this.limits = pass.settings().limits();
        this.scalar = Scalar.forDocuments(limits.maxDigits());
        top.reset(outside.children.members().get(0), outside, new OpenRow(), null, false);
    }

    ParentElement top() {
        return top;
    }

    /** Returns the number of open elements that have children. */
    int depth() {
        return depth;
    }

    ParentElement push() {
        if (++depth == parents.length) {
            parents = Arrays.copyOf(parents, depth * 2);
        }
        if (parents[depth] == null) {
            parents[depth] = new ParentElement();
        }
        top = parents[depth];
        return top;
    }

    void pop() {
        top = parents[--depth];
    }

    /** Has the reader count all names from now on, because the document has some that the schema lacks. */
    void countNames() {
        countsNames = true;
        reader.countNames(true);
    }

    boolean countsNames() {
        return countsNames;
    }

    MarkupCapture capture() {
        if (capture == null) {
            capture = new MarkupCapture(reader, limits);
        }
        return capture;
    }

    /** Returns what is excluded from the innermost parent down. */
    Exclusions excluded() {
        Exclusions excluded = excludedOutside;
        for (int i = 1; i <= depth; i++) {
            excluded = parents[i].excludedGiven(excluded);
        }
        return excluded;
    }

    /** Returns what is excluded from the reader's element down, whose tag is not yet on the stack. */
    Exclusions excludedInCurrent() {
        return excluded().child(new QName(reader.namespace(), reader.localName()));
    }

    /** Returns the reader's place, with the path of some steps below the innermost parent. */
    Location locate(String... steps) {
        StringBuilder path = new StringBuilder(128);
        for (int i = 1; i <= depth; i++) {
            appendStep(path.append('/'), parents[i - 1], parents[i].use);
        }
        for (String step : steps) {
            path.append('/').append(step);
        }
        return reader.location().withPath(path.toString());
    }

    /** Returns the step of the child of the innermost parent that was admitted last. */
    String stepOfCurrent(KnownChild child) {
        return appendStep(new StringBuilder(), top, child).toString();
    }

    private static StringBuilder appendStep(StringBuilder path, ParentElement parent, KnownChild child) {
        path.append(child.label);
        return child.slot.child().occurs().repeats()
                ? path.append('[').append(parent.count(child)).append(']')
                : path;
    }

    /** Says what could have been there instead of a name, which is likely to come again in each record. */
    String expected(NameTable<?> among, String localName, String namespace) {
        if (advice == null || advice.size() > REMEMBERED_NAMES) {
            advice = new HashMap<>();
        }
        return advice.computeIfAbsent(
                new Unexpected(among, localName, namespace), key -> among.expectedInsteadOf(localName, namespace));
    }

    /** Notes how the value that was last put in a cell was written, if the cell does not tell. */
    void noteSpelling(OpenRow row, ElementState state, int column) {
        String spelling = scalar.spelling();
        if (spelling != null) {
            row.note(state.group.columns().get(column).name(), Shape.Mark.WRITTEN, spelling);
        }
    }
}
