package dev.espalier.parse.internal.split;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Source;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.tokenizer.Splicer;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.stream.Collectors;

/** What the bytes ahead are taken to be: more records of the element that the sequential reader is in. */
final class Guess {
    /** In chunks. A longer record is not worth waiting for, and would take too much memory. */
    static final int LONGEST_RECORD = 4;
    /** More than a tokenizer reads beyond its current token. */
    static final int READ_AHEAD = 1 << 13;

    private static final int WINDOW = 1 << 15;

    private final Divisible.Parent parent;
    private final Splicer.Context context;
    /** The records' local names, as their UTF-8 bytes read in Latin-1. */
    private final Set<String> names;

    Guess(Divisible.Parent parent, Splicer.Context context) {
        this.parent = parent;
        this.context = context;
        this.names = parent.recordNames().stream()
                .map(name -> new String(name.getBytes(UTF_8), ISO_8859_1))
                .collect(Collectors.toSet());
    }

    Divisible.Parent parent() {
        return parent;
    }

    Splicer.Context context() {
        return context;
    }

    boolean holds(Splicer document) {
        return parent.isCurrent() && context.equals(document.context());
    }

    /** Returns the end of a tag, soon after an offset, that is followed by what looks like a record, or -1. */
    long findBoundary(Source source, long from, int chunkBytes) {
        try (InputStream in = source.open()) {
            in.skipNBytes(from);
            long limit = from + (long) LONGEST_RECORD * chunkBytes + READ_AHEAD;
            // A match across two windows is missed, which only moves the boundary to a later record.
            for (long at = from; at < limit; at += WINDOW) {
                byte[] window = in.readNBytes(WINDOW);
                int boundary = likeliestBoundary(new String(window, ISO_8859_1));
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

    /**
     * Returns the boundary before the first of the outermost tags that look like a record's, since the others are
     * nested in a record, or else the length of the text.
     */
    private int likeliestBoundary(String text) {
        int boundary = text.length();
        int outermost = Integer.MAX_VALUE;
        int depth = 0;
        int before = -1;
        int open = text.indexOf('<');
        while (open >= 0) {
            int close = text.indexOf('>', open);
            if (close < 0) {
                break;
            }
            char kind = text.charAt(open + 1);
            if (kind == '/') {
                depth--;
            } else if (kind != '!' && kind != '?') {
                if (depth < outermost
                        && before >= 0
                        && isRecord(text.substring(open + 1, close))
                        && text.substring(before, open).isBlank()) {
                    boundary = before;
                    outermost = depth;
                }
                depth += text.charAt(close - 1) == '/' ? 0 : 1;
            }
            before = close + 1;
            open = text.indexOf('<', before);
        }
        return boundary;
    }

    private boolean isRecord(String tag) {
        int end = 0;
        while (end < tag.length() && tag.charAt(end) != '/' && !Chars.isSpace(tag.charAt(end))) {
            end++;
        }
        return names.contains(tag.substring(tag.lastIndexOf(':', end) + 1, end));
    }
}
