package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.DataException;
import dev.espalier.DocumentHead;
import dev.espalier.SchemaException;
import dev.espalier.internal.cells.Scalar;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Shape.Mark;
import dev.espalier.internal.layout.Shape.Note;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row's {@link Shape}, sorted by element. */
public final class ShapeNotes {
    /**
     * One piece of an element's content: a folded child, some characters of text, or rows up to a key.
     *
     * @param repeatsText whether the last piece of text comes again after each of the rows
     */
    record Turn(@Nullable ElementPlan child, int characters, long keys, boolean repeatsText) {}

    /** What the notes say about one element. */
    static final class About {
        static final About NOTHING = new About();

        final Map<String, String> namespaces = new LinkedHashMap<>();
        final Map<String, String> aliases = new LinkedHashMap<>();
        final Map<String, String> xsiAttributes = new LinkedHashMap<>();
        final List<List<String>> addedAttributes = new ArrayList<>();
        final List<String> emptyAttributes = new ArrayList<>();
        final List<String> emptyLists = new ArrayList<>();
        final List<DocumentHead.Unparsed> unparsed = new ArrayList<>();
        final Map<Mark, List<Aside>> asides = new HashMap<>();
        String whiteSpace = "";
        DocumentHead head = DocumentHead.NONE;

        /** Whether the notes make the element exist. */
        boolean exists;

        /** Whether they tell its namespace declarations, even if there are none. */
        boolean declares;

        boolean defaulted;
        boolean irregular;
        boolean nilHadContent;

        @Nullable
        String prefix;

        @Nullable
        String nil;

        @Nullable
        String type;

        @Nullable
        List<Turn> order;

        /** Returns whether they leave the element's prefix and declarations as they usually are. */
        boolean keepsNamespaces() {
            return !declares && namespaces.isEmpty() && prefix == null && aliases.isEmpty();
        }
    }

    private final Map<ElementPlan, About> byElement = new HashMap<>();
    private final Map<Integer, String> spellings = new HashMap<>();

    /** @throws DataException without a place, if the shape does not fit the template */
    ShapeNotes(String shape, RowTemplate template) {
        for (Note note : Shape.parse(shape)) {
            if (note.mark() == Mark.WRITTEN && note.arguments().size() == 1) {
                spellings.put(
                        template.columnNamed(note.path()), note.arguments().get(0));
                continue;
            }
            ElementPlan element = template.folded(note.path());
            if (element == null) {
                throw unfit(shape);
            }
            try {
                add(byElement.computeIfAbsent(element, key -> new About()), element, note.mark(), note.arguments());
            } catch (IndexOutOfBoundsException | IllegalArgumentException | SchemaException e) {
                throw unfit(shape);
            }
        }
    }

    private static void add(About about, ElementPlan element, Mark mark, List<String> arguments) {
        about.exists |= mark.showsElement();
        switch (mark) {
            case PRESENT -> about.whiteSpace = arguments.isEmpty() ? "" : arguments.get(0);
            case NIL -> {
                about.nil = arguments.get(0);
                about.nilHadContent = arguments.size() > 1;
            }
            case TYPE -> about.type = arguments.get(0);
            case ALIAS -> about.aliases.put(arguments.get(0), arguments.get(1));
            case POSITION -> {} // The rows were sorted by it.
            case XSI -> about.xsiAttributes.put(arguments.get(0), arguments.get(1));
            case ADDED_ATTRIBUTE -> about.addedAttributes.add(arguments.subList(0, 4));
            case EMPTY_ATTRIBUTE -> about.emptyAttributes.add(arguments.get(0));
            case IRREGULAR -> about.irregular = true;
            case DEFAULTED -> about.defaulted = true;
            case NAMESPACE -> {
                about.declares = true;
                if (!arguments.isEmpty()) {
                    about.namespaces.put(legalPrefix(arguments.get(0)), arguments.get(1));
                }
            }
            case DECLARATION -> {
                about.head = arguments.get(0).isEmpty() ? about.head : about.head.withVersion(arguments.get(0));
                about.head = arguments.get(1).isEmpty()
                        ? about.head
                        : about.head.withStandalone(arguments.get(1).equals("yes"));
            }
            case UNPARSED ->
                about.unparsed.add(new DocumentHead.Unparsed(
                        arguments.get(0), arguments.get(1), arguments.get(2), arguments.get(3)));
            case DOCTYPE ->
                about.head = about.head.with(
                        new DocumentHead.Doctype(arguments.get(0), arguments.get(1), arguments.get(2), about.unparsed));
            case INSTRUCTION -> about.head = about.head.withInstruction(arguments.get(0), arguments.get(1));
            case BEFORE, WITHIN, LAST, AFTER ->
                about.asides
                        .computeIfAbsent(mark, first -> new ArrayList<>())
                        .add(Aside.of(arguments.get(0), arguments.get(1)));
            case PREFIX -> about.prefix = legalPrefix(arguments.get(0));
            case WRITTEN -> throw new IllegalArgumentException("It needs one argument");
            case EMPTY_LIST -> about.emptyLists.add(arguments.get(0));
            case SPELLING -> {} // The reader of a typed target has applied it.
            case ORDER ->
                about.order =
                        arguments.stream().map(turn -> turnOf(turn, element)).toList();
        }
    }

    private static String legalPrefix(String prefix) {
        return prefix.isEmpty() ? "" : XmlName.of(prefix).localName();
    }

    private static Turn turnOf(String turn, ElementPlan element) {
        String rest = turn.substring(1);
        ElementPlan child =
                turn.charAt(0) == '<' ? element.template.folded(Slot.pathBelow(element.slot.path(), rest)) : null;
        if (child != null && element.equals(child.parent)) {
            return new Turn(child, 0, 0, false);
        }
        long number = Long.parseLong(rest);
        if (number >= 0 && (turn.charAt(0) == '+' || turn.charAt(0) == '*')) {
            return new Turn(null, 0, number, turn.charAt(0) == '*');
        }
        if (number >= 0 && number <= Integer.MAX_VALUE && turn.charAt(0) == '#') {
            return new Turn(null, (int) number, 0, false);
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

    /** Returns how the document wrote a value, unless nothing is noted or its cell has been edited since. */
    @Nullable
    String spellingOf(ValueColumn cell, Chars value) {
        String spelling = spellings.isEmpty() ? null : spellings.get(cell.column());
        return spelling != null && Scalar.isSpelling(cell.field().type(), spelling, value) ? spelling : null;
    }
}
