package dev.espalier.internal.layout;

import dev.espalier.DataException;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The text of a {@code _shape} cell: what a row's cells cannot tell about its own and its folded elements.
 *
 * <p>It is the version, then for each note {@code |path;mark} and {@code ;argument} any number of times. A
 * backslash escapes {@code |}, {@code ;} and itself. The path is a {@link Slot#path()}. Version 2 only adds to
 * version 1, so both are read alike.
 *
 * <p>Without notes, a folded element exists if there is a cell or a child row at or below it, its text comes before
 * its children, and those follow {@link Slot#rank()}. Most notes also {@linkplain Mark#showsElement make their element exist}.
 */
public final class Shape {
    private static final String VERSION = "2";
    private static final List<Mark> MARKS = List.of(Mark.values());
    private static final Pattern ESCAPED = Pattern.compile("\\\\(.)", Pattern.DOTALL);

    /** What a note says about its element. */
    public enum Mark {
        /** It exists though nothing else tells. An argument is the white space that is all its text. */
        PRESENT("present"),
        /** It has {@code xsi:nil} with this value. A second argument says that it had content all the same. */
        NIL("nil"),
        /** It has an {@code xsi:type} that no column holds, spelled <code>{namespace}name</code>. */
        TYPE("type"),
        /** It has another attribute of the {@code xsi} namespace: the local name and the value. */
        XSI("xsi"),
        /** It is declared simple, and its {@code xsi:type} adds an attribute: namespace, prefix, local name and value. */
        ADDED_ATTRIBUTE("attribute"),
        /** It has the attribute with this label, which is empty and so has a null in its typed cell. */
        EMPTY_ATTRIBUTE("empty"),
        /** It was empty, and its cell holds the schema's default. */
        DEFAULTED("default"),
        /** It declares a prefix, or the default namespace if that is empty: the prefix and the namespace. Without
         * arguments, it is a root that declares nothing. */
        NAMESPACE("xmlns"),
        /** It is the root of a document with this version and standalone declaration, either of which may be empty. */
        DECLARATION("xml"),
        /** It is the root of a document with a DOCTYPE: the name unless it is the root's, the public and the system identifier. */
        DOCTYPE("doctype"),
        /** The DOCTYPE after this note declares a notation or an unparsed entity: name, both identifiers, and NDATA. */
        UNPARSED("unparsed"),
        /** It is the root, and this processing instruction comes before it: the target and the data. */
        INSTRUCTION("pi"),
        /** This comes before it: the target of a processing instruction, or empty for a comment, and the text. */
        BEFORE("before"),
        /** The same, after the text of an element without children. */
        WITHIN("within"),
        /** The same, after its children. */
        LAST("last"),
        /** The same, after the root. */
        AFTER("after"),
        /** It declares a namespace that was read under an alias: the schema's namespace, then the document's. */
        ALIAS("alias"),
        /** Its name has this prefix, although its namespace was last declared or used with another. */
        PREFIX("prefix"),
        /**
         * The path is a column's name, and the argument is how the value was written: {@code 0042} for 42. In an object's
         * shape it tells of white space between children: how many children come before it, and the space.
         */
        WRITTEN("was"),
        /**
         * Typed targets only, where the path is a column's name: the argument is how its value was written. Reading the
         * target back takes these notes out again.
         */
        SPELLING("as"),
        /** It lacked something that the schema requires, or had too many of a child, so building does not insist. */
        IRREGULAR("irregular"),
        /**
         * The row kept its key when its table was migrated, and is ordered as though that were so much above its parent's.
         * Without the argument, some of its child rows have this note.
         */
        POSITION("order-at"),
        /** JSON: its member with this label is an empty array. */
        EMPTY_LIST("list"),
        /**
         * Its content is in this order: {@code <label} is a folded child, {@code #n} the next n characters of its text,
         * {@code +n} its child rows whose keys are at most n above the row's own, and {@code *n} the same with the last
         * piece of text again after each. All its child rows are then in the order of their keys, and those that are
         * left come last.
         */
        ORDER("order");

        private final String word;

        Mark(String word) {
            this.word = word;
        }

        /** Returns whether the element exists because of the note, and not only as long as it has content. */
        public boolean showsElement() {
            return switch (this) {
                case NAMESPACE, ALIAS, PREFIX, WRITTEN, SPELLING, BEFORE, WITHIN, LAST, AFTER -> false;
                default -> true;
            };
        }
    }

    /** One thing that a shape says. */
    public record Note(String path, Mark mark, List<String> arguments) {}

    private Shape() {}

    /** Starts a note at the end of a shape, which may still be empty. */
    public static void note(StringBuilder shape, String path, Mark mark, String... arguments) {
        escape(shape.append(shape.isEmpty() ? VERSION + "|" : "|"), path)
                .append(';')
                .append(mark.word);
        for (String argument : arguments) {
            argument(shape, argument);
        }
    }

    /** Adds an argument to the last note. */
    public static void argument(StringBuilder shape, String argument) {
        escape(shape.append(';'), argument);
    }

    /** Returns the notes of a shape, which may be empty, and then those of another. Where two differ, the later counts. */
    public static String join(String first, String second) {
        return first.isEmpty() ? second : first + second.substring(VERSION.length());
    }

    private static StringBuilder escape(StringBuilder shape, String text) {
        // In whole runs, because JSON has a note for each null.
        int from = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '|' || c == ';' || c == '\\') {
                shape.append(text, from, i).append('\\');
                from = i;
            }
        }
        return shape.append(text.substring(from));
    }

    /** Returns false if a shape surely has no {@link Mark#ORDER}, without reading all its notes. */
    public static boolean mayGiveOrder(String shape) {
        return shape.contains(";" + Mark.ORDER.word);
    }

    /** Returns false if a shape surely has no {@link Mark#SPELLING}. */
    public static boolean mayGiveSpelling(String shape) {
        return shape.contains(";" + Mark.SPELLING.word + ";");
    }

    /** Returns false if a shape surely has no {@link Mark#POSITION}. */
    public static boolean mayGivePosition(String shape) {
        return shape.contains(";" + Mark.POSITION.word);
    }

    /** Returns the argument of a shape's {@link Mark#POSITION}, or 0. */
    public static long positionIn(String shape) {
        for (Note note : mayGivePosition(shape) ? parse(shape) : List.<Note>of()) {
            if (note.mark() == Mark.POSITION
                    && String.join(";", note.arguments()).matches("\\d{1,10}")) {
                return Long.parseLong(note.arguments().get(0));
            }
        }
        return 0;
    }

    /**
     * Reads a shape.
     *
     * @throws DataException if it is damaged or of a later version
     */
    public static List<Note> parse(String shape) {
        if (!shape.startsWith(VERSION + "|") && !shape.startsWith("1|")) {
            throw damaged(shape);
        }
        List<Note> notes = new ArrayList<>();
        List<String> fields = new ArrayList<>();
        for (int start = VERSION.length() + 1, end; start <= shape.length(); start = end + 1) {
            end = endOfField(shape, start);
            String field = shape.substring(start, end);
            fields.add(field.indexOf('\\') < 0 ? field : ESCAPED.matcher(field).replaceAll("$1"));
            if (end == shape.length() || shape.charAt(end) == '|') {
                notes.add(
                        new Note(fields.get(0), markOf(fields, shape), List.copyOf(fields.subList(2, fields.size()))));
                fields.clear();
            }
        }
        return notes;
    }

    private static int endOfField(String shape, int start) {
        int end = start;
        for (char c; end < shape.length() && (c = shape.charAt(end)) != '|' && c != ';'; ) {
            end += c == '\\' ? 2 : 1;
        }
        return Math.min(end, shape.length());
    }

    private static Mark markOf(List<String> fields, String shape) {
        for (Mark mark : MARKS) {
            if (fields.size() > 1 && mark.word.equals(fields.get(1))) {
                return mark;
            }
        }
        throw damaged(shape);
    }

    private static DataException damaged(String shape) {
        return new DataException("The shape " + Messages.quote(shape)
                + " is damaged, or was written by a later release. Restore the cell or leave it empty.");
    }
}
