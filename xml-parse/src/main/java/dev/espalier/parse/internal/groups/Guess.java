package dev.espalier.parse.internal.groups;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Source;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.xml.Splicer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the bytes ahead are taken to be: more records of the element that the sequential reader is in. */
final class Guess {
    /** In chunks. A longer record is not worth waiting for, and would take too much memory. */
    static final int LONGEST_RECORD = 4;
    /** More than a tokenizer reads beyond its current token. */
    static final int READ_AHEAD = 1 << 13;

    private static final int WINDOW = 1 << 15;
    private static final int LONGEST_INDENT = 1 << 9;

    private final State parent;
    private final State recordsOnly;
    private final Splicer.Context context;
    private final Pattern startTag;

    private Guess(State parent, List<Edge> records, Splicer.Context context) {
        this.parent = parent;
        this.recordsOnly = State.around(parent.group, records, parent.counters);
        this.context = context;
        String names = records.stream()
                .map(record -> Pattern.quote(new String(record.localName.getBytes(UTF_8), ISO_8859_1)))
                .collect(Collectors.joining("|"));
        this.startTag =
                Pattern.compile(">\\s{0," + LONGEST_INDENT + "}+<(?:[^\\s<>:/]{1,40}+:)?(?:" + names + ")[\\s/>]");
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
                Matcher matcher = startTag.matcher(new String(window, ISO_8859_1));
                if (matcher.find()) {
                    return at + matcher.start() + 1;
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
}
