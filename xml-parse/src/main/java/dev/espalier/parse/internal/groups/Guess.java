package dev.espalier.parse.internal.groups;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Source;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Splicer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** What the bytes ahead are taken to be: more records of the element that the sequential reader is in. */
final class Guess {
    /** In chunks. A longer record is not worth waiting for, and would take too much memory. */
    static final int LONGEST_RECORD = 4;
    /** More than a tokenizer reads beyond its current token. */
    static final int READ_AHEAD = 1 << 13;

    private static final int WINDOW = 1 << 15;

    private final State parent;
    private final State recordsOnly;
    private final Splicer.Context context;
    /** The records' local names, as their UTF-8 bytes read in Latin-1. */
    private final List<String> names;

    private Guess(State parent, List<Edge> records, Splicer.Context context) {
        this.parent = parent;
        this.recordsOnly = State.around(parent.group, records, parent.counters);
        this.context = context;
        this.names = records.stream()
                .map(record -> new String(record.localName.getBytes(UTF_8), ISO_8859_1))
                .toList();
    }

    /** Returns the guess that an element's records go on, unless text between them would matter. */
    static Optional<Guess> inside(State parent, Splicer.Context context) {
        List<Edge> records = parent.children.members().stream()
                .filter(edge -> edge.rows != null)
                .toList();
        boolean splittable = context.depth() > 0 && !records.isEmpty() && parent.textColumn == Slot.NO_COLUMN;
        return splittable ? Optional.of(new Guess(parent, records, context)) : Optional.empty();
    }

    State recordsOnly() {
        return recordsOnly;
    }

    Splicer.Context context() {
        return context;
    }

    @SuppressWarnings("ReferenceEquality") // There is one state for each slot and variant.
    boolean holds(State actualParent, Splicer.Context actualContext) {
        return parent == actualParent && context.equals(actualContext);
    }

    /** Returns the end of the first tag, from an offset on, that is followed by what looks like a record, or -1. */
    long findBoundary(Source source, long from, int chunkBytes) {
        try (InputStream in = source.open()) {
            in.skipNBytes(from);
            long limit = from + (long) LONGEST_RECORD * chunkBytes + READ_AHEAD;
            // A match across two windows is missed, which only moves the boundary to a later record.
            for (long at = from; at < limit; at += WINDOW) {
                byte[] window = in.readNBytes(WINDOW);
                int boundary = firstBoundary(new String(window, ISO_8859_1));
                if (boundary < window.length) {
                    return at + boundary;
                }
                if (window.length < WINDOW) {
                    break;
                }
            }
            return -1;
        } catch (IOException pastTheEnd) {
            return -1;
        }
    }

    /** Returns the length of the text if it has no boundary. */
    private int firstBoundary(String text) {
        int first = text.length();
        for (String name : names) {
            for (int at = text.indexOf(name); at >= 0 && at < first; at = text.indexOf(name, at + name.length())) {
                first = Math.min(first, boundaryBefore(text, at, at + name.length()));
            }
        }
        return first;
    }

    /** Returns the end of the tag before a name, if the name looks like that of a start tag, or else the text's length. */
    private static int boundaryBefore(String text, int start, int end) {
        if (start == 0 || end == text.length() || " \t\r\n/>".indexOf(text.charAt(end)) < 0) {
            return text.length();
        }
        int open = text.charAt(start - 1) == ':' ? text.lastIndexOf('<', start) : start - 1;
        if (open < 0 || text.charAt(open) != '<' || text.charAt(open + 1) == '/') {
            return text.length();
        }
        while (open > 0 && Chars.isSpace(text.charAt(open - 1))) {
            open--;
        }
        return open > 0 && text.charAt(open - 1) == '>' ? open : text.length();
    }
}
