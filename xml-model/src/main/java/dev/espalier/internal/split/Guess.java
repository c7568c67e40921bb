package dev.espalier.internal.split;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Source;
import dev.espalier.internal.input.SplitInput;
import dev.espalier.internal.text.Chars;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.stream.Collectors;

/** What the bytes ahead are taken to be: more records of the element that the sequential reader is in. */
final class Guess {
    /** In chunks. A longer record is not worth waiting for, and would take too much memory. */
    private static final int LONGEST_RECORD = 4;
    /** More than a tokenizer reads beyond its current token. */
    private static final int READ_AHEAD = 1 << 13;

    private static final int WINDOW = 1 << 14;

    private final Divisible.Parent parent;
    private final SplitInput.Context context;
    private final long reach;

    Guess(Divisible.Parent parent, SplitInput.Context context, int chunkBytes) {
        this.reach = reach(chunkBytes);
        this.parent = parent;
        this.context = context;
    }

    /** Returns how far past any offset a reader may have to read for the end of a record. */
    static long reach(int chunkBytes) {
        return (long) LONGEST_RECORD * chunkBytes + READ_AHEAD;
    }

    long reach() {
        return reach;
    }

    Divisible.Parent parent() {
        return parent;
    }

    SplitInput.Context context() {
        return context;
    }

    boolean holds(SplitInput document) {
        return parent.isCurrent() && context.equals(document.context().orElse(null));
    }

    /** Returns the end of what looks like a record, soon after an offset, or -1. */
    long findBoundary(Source source, long from) {
        // The names are compared as their UTF-8 bytes read in Latin-1.
        Set<String> names = parent.recordNames().stream()
                .map(name -> new String(name.getBytes(UTF_8), ISO_8859_1))
                .collect(Collectors.toSet());
        try (InputStream in = source.open()) {
            in.skipNBytes(from);
            long limit = from + reach;
            // A match across two windows is missed, which only moves the boundary to a later record.
            for (long at = from; at < limit; at += WINDOW) {
                byte[] window = in.readNBytes(WINDOW);
                int boundary = likeliestBoundary(new String(window, ISO_8859_1), names);
                if (boundary >= 0) {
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

    /** Returns the end of the first of the outermost elements that look like records, as the others are nested, or -1. */
    private static int likeliestBoundary(String text, Set<String> names) {
        int boundary = -1;
        int outermost = Integer.MAX_VALUE;
        int depth = 0;
        for (int open = text.indexOf('<'), close;
                open >= 0 && (close = text.indexOf('>', open)) >= 0;
                open = text.indexOf('<', close)) {
            char kind = text.charAt(open + 1);
            boolean ends = kind == '/' || text.charAt(close - 1) == '/';
            depth += kind == '/' ? -1 : ends || kind == '!' || kind == '?' ? 0 : 1;
            if (ends
                    && depth < outermost
                    && names.contains(localName(text.substring(kind == '/' ? open + 2 : open + 1, close)))) {
                boundary = close + 1;
                outermost = depth;
            }
        }
        return boundary;
    }

    private static String localName(String tag) {
        int end = 0;
        while (end < tag.length() && tag.charAt(end) != '/' && !Chars.isSpace(tag.charAt(end))) {
            end++;
        }
        return tag.substring(tag.lastIndexOf(':', end) + 1, end);
    }
}
