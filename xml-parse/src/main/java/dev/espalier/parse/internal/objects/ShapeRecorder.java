package dev.espalier.parse.internal.objects;

import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Shape.Mark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the {@link Shape} of one object. A note is about the object's element, or about a child that is just a value,
 * whose path is then its position among its namesakes, a colon and its name.
 */
final class ShapeRecorder {
    private final StringBuilder notes = new StringBuilder(0);
    private final List<ElementRule> children = new ArrayList<>();
    private Map<String, String> declared = Map.of();
    private int lastRank;
    private boolean disordered;

    void child(ElementRule rule) {
        disordered |= rule.rank < lastRank;
        lastRank = rule.rank;
        children.add(rule);
    }

    /** Notes white space after the children so far, as between two words in markup. With a line break it is indentation. */
    void space(String blank) {
        if (!blank.isEmpty() && !blank.contains("\n")) {
            note(".", Mark.WRITTEN, Integer.toString(children.size()), blank);
        }
    }

    void note(String path, Mark mark, String... arguments) {
        Shape.note(notes, path, mark, arguments);
    }

    /** Notes a prefix for all inside the element, and returns false if it has another namespace already. */
    boolean declare(String prefix, String uri) {
        declared = declared.isEmpty() ? new HashMap<>() : declared;
        String earlier = declared.putIfAbsent(prefix, uri);
        if (earlier == null) {
            note(".", Mark.NAMESPACE, prefix, uri);
        }
        return earlier == null || earlier.equals(uri);
    }

    @Nullable
    String finish() {
        if (disordered) {
            note(".", Mark.ORDER);
            children.forEach(child -> Shape.argument(notes, "<" + child.name));
        }
        return notes.isEmpty() ? null : notes.toString();
    }
}
