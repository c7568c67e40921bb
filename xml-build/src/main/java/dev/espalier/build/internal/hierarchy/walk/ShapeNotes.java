package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Shape.Mark;
import dev.espalier.internal.layout.Shape.Note;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row's {@link Shape}, sorted by element. */
public final class ShapeNotes {
    /** One piece of an element's content: a folded child, some characters of text, or rows up to a key. */
    record Turn(@Nullable ElementPlan child, int characters, long keys) {}

    /** What the notes say about one element. */
    static final class About {
        static final About NOTHING = new About();

        final Map<String, String> namespaces = new LinkedHashMap<>();
        final Map<String, String> xsiAttributes = new LinkedHashMap<>();
        final List<String> emptyAttributes = new ArrayList<>();
        final List<String> emptyLists = new ArrayList<>();
        String whiteSpace = "";
        boolean defaulted;
        boolean irregular;
        boolean nilHadContent;

        @Nullable
        String nil;

        @Nullable
        String type;

        @Nullable
        List<Turn> order;
    }

    private final Map<ElementPlan, About> byElement = new HashMap<>();

    /** @throws DataException without a place, if the shape does not fit the template */
    ShapeNotes(String shape, RowTemplate template) {
        for (Note note : Shape.parse(shape)) {
            ElementPlan element = template.folded(note.path());
            if (element == null) {
                throw unfit(shape);
            }
            try {
                add(byElement.computeIfAbsent(element, key -> new About()), element, note.mark(), note.arguments());
            } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
                throw unfit(shape);
            }
        }
    }

    private static void add(About about, ElementPlan element, Mark mark, List<String> arguments) {
        switch (mark) {
            case PRESENT -> about.whiteSpace = arguments.isEmpty() ? "" : arguments.get(0);
            case NIL -> {
                about.nil = arguments.get(0);
                about.nilHadContent = arguments.size() > 1;
            }
            case TYPE -> about.type = arguments.get(0);
            case XSI -> about.xsiAttributes.put(arguments.get(0), arguments.get(1));
            case EMPTY_ATTRIBUTE -> about.emptyAttributes.add(arguments.get(0));
            case IRREGULAR -> about.irregular = true;
            case DEFAULTED -> about.defaulted = true;
            case NAMESPACE -> about.namespaces.put(arguments.get(0), arguments.get(1));
            case EMPTY_LIST -> about.emptyLists.add(arguments.get(0));
            case SPELLING -> {} // The reader of a typed target has applied it.
            case ORDER ->
                about.order =
                        arguments.stream().map(turn -> turnOf(turn, element)).toList();
        }
    }

    private static Turn turnOf(String turn, ElementPlan element) {
        String rest = turn.substring(1);
        ElementPlan child =
                turn.charAt(0) == '<' ? element.template.folded(Slot.pathBelow(element.slot.path(), rest)) : null;
        if (child != null && element.equals(child.parent)) {
            return new Turn(child, 0, 0);
        }
        long number = Long.parseLong(rest);
        if (number >= 0 && turn.charAt(0) == '+') {
            return new Turn(null, 0, number);
        }
        if (number >= 0 && number <= Integer.MAX_VALUE && turn.charAt(0) == '#') {
            return new Turn(null, (int) number, 0);
        }
        throw new IllegalArgumentException(turn);
    }

    private static DataException unfit(String shape) {
        return new DataException(
                "The shape " + Messages.quote(shape) + " does not fit this group. Restore the cell or leave it empty.");
    }

    Set<ElementPlan> elements() {
        return byElement.keySet();
    }

    About about(ElementPlan element) {
        return byElement.getOrDefault(element, About.NOTHING);
    }
}
