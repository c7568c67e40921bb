package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Shape.Mark;
import dev.espalier.internal.layout.Shape.Note;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies an object's {@link Shape} to its filled element. The members may have been changed since it was read, and they
 * win over it.
 */
final class DraftShape {
    private final ElementDraft element;

    /** The children by their names, in order, if any note is about them. */
    private final Map<String, List<ElementDraft>> byName = new HashMap<>();

    /** The white space that comes after so many children. */
    private final Map<Integer, String> spaces = new HashMap<>();

    private DraftShape(ElementDraft element) {
        this.element = element;
    }

    static void apply(String shape, ElementDraft element) {
        DraftShape own = new DraftShape(element);
        try {
            List<Note> notes = Shape.parse(shape);
            for (Note note : notes) {
                if (note.mark() == Mark.ORDER || !note.path().equals(".")) {
                    element.allChildren().forEach(own::file);
                    notes.forEach(own::restoreChild);
                    break;
                }
            }
            notes.forEach(own::apply);
            own.addSpaces();
        } catch (IndexOutOfBoundsException | IllegalArgumentException | SchemaException e) {
            throw new DataException("The shape " + Messages.quote(shape) + " is damaged. Restore it or leave it out.");
        }
    }

    private void file(ElementDraft child) {
        if (child.index != ElementDraft.PIECE) {
            byName.computeIfAbsent(nameOf(child.use), unused -> new ArrayList<>())
                    .add(child);
        }
    }

    private static String nameOf(ElementPlan use) {
        return use.slot.child().name().toString();
    }

    private void apply(Note note) {
        ElementDraft target = note.path().equals(".") ? element : childAt(note);
        if (target == null) {
            return;
        }
        List<String> arguments = note.arguments();
        switch (note.mark()) {
            case ORDER -> order(arguments);
            case NIL -> target.nil = true;
            case PRESENT -> {
                target.nil = false;
                notesOf(target).exists = true;
            }
            case NAMESPACE -> target.declare(XmlName.of(arguments.get(0)).localName(), arguments.get(1));
            case WRITTEN -> spaces.merge(Integer.valueOf(arguments.get(0)), arguments.get(1), String::concat);
            case TYPE -> notesOf(target).type = arguments.get(0);
            case XSI -> notesOf(target).xsiAttributes.put(arguments.get(0), arguments.get(1));
            case EMPTY_LIST -> notesOf(target).emptyLists.add(arguments.get(0));
            case EMPTY_ATTRIBUTE -> notesOf(target).emptyAttributes.add(arguments.get(0));
            default -> throw new IllegalArgumentException("Only rows have such notes");
        }
    }

    private void addSpaces() {
        if (spaces.isEmpty() || element.nil) {
            return;
        }
        notesOf(element).whiteSpace = String.join("", spaces.values());
        if (!notesOf(element).whiteSpace.isBlank()) {
            throw new IllegalArgumentException("It is no white space");
        }
        element.intersperse(spaces);
    }

    private static ShapeNotes.About notesOf(ElementDraft target) {
        target.notes = target.notes == null ? new ShapeNotes.About() : target.notes;
        return target.notes;
    }

    private @Nullable ElementDraft childAt(Note note) {
        int position = Integer.parseInt(note.path().substring(0, note.path().indexOf(':')));
        List<ElementDraft> namesakes = byName.getOrDefault(nameIn(note), List.of());
        return position <= namesakes.size() ? namesakes.get(position - 1) : null;
    }

    private static String nameIn(Note note) {
        return note.path().substring(note.path().indexOf(':') + 1);
    }

    /** A single child that was nil or empty gave its member no value. */
    private void restoreChild(Note note) {
        if ((note.mark() != Mark.NIL && note.mark() != Mark.PRESENT) || byName.containsKey(nameIn(note))) {
            return;
        }
        ElementPlan[] uses = element.content.children;
        for (int i = 0; i < uses.length; i++) {
            if (uses[i].max == 1 && nameOf(uses[i]).equals(nameIn(note))) {
                file(element.add(i, i));
            }
        }
    }

    /**
     * A turn takes the next child of its member, so that a list keeps its own order, and a member's last turn takes all
     * that are left. Members without a turn come last.
     */
    private void order(List<String> turns) {
        SortedMap<Integer, Queue<ElementDraft>> byRank = new TreeMap<>();
        element.allChildren()
                .forEach(child -> byRank.computeIfAbsent(child.rank, unused -> new ArrayDeque<>())
                        .add(child));
        List<Integer> ranks = turns.stream()
                .map(turn -> byName.get(turn.substring(1)))
                .filter(Objects::nonNull)
                .map(namesakes -> namesakes.get(0).rank)
                .toList();
        Map<Integer, Integer> turnsLeft = new HashMap<>();
        ranks.forEach(rank -> turnsLeft.merge(rank, 1, Integer::sum));
        List<ElementDraft> ordered = new ArrayList<>();
        for (int rank : ranks) {
            Queue<ElementDraft> waiting = requireNonNull(byRank.get(rank));
            int count = turnsLeft.merge(rank, -1, Integer::sum) == 0 ? waiting.size() : Math.min(1, waiting.size());
            for (int i = 0; i < count; i++) {
                ordered.add(waiting.remove());
            }
        }
        byRank.values().forEach(ordered::addAll);
        element.reorder(ordered);
    }
}
