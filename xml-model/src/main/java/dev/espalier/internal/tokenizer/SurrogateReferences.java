package dev.espalier.internal.tokenizer;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Shows Woodstox a character that is written as two references, one for each surrogate, as one of the same length.
 * Its own setting for this misses a pair at the start of a text, and one that straddles its buffers.
 */
final class SurrogateReferences extends PushbackReader {
    private static final String HALF = "&#(x\\p{XDigit}{4}|\\d{5});";
    private static final int LONGEST_MATCH = 16;
    private static final Pattern PAIR_OR_SECTION = Pattern.compile(HALF + HALF + "|<!\\[CDATA\\[|<!--|<\\?");

    /** What ends each kind of section in which a reference is plain text. */
    private static final Map<String, Pattern> ENDS = Map.of(
            "<![CDATA[",
            Pattern.compile("]]>"),
            "<!--",
            Pattern.compile("-->"),
            "<?",
            Pattern.compile("?>", Pattern.LITERAL));

    private final Matcher matcher = PAIR_OR_SECTION.matcher("");
    private @Nullable Pattern sectionEnd;
    private int heldBack;

    SurrogateReferences(Reader text) {
        super(text, LONGEST_MATCH);
    }

    @Override
    public int read(char[] text, int start, int length) throws IOException {
        int count = super.read(text, start, length);
        boolean isLast = count <= heldBack;
        heldBack = 0;
        int end = start + count;
        matcher.reset(CharBuffer.wrap(text));
        for (int i = nextCandidate(text, start, end); i < end; i = nextCandidate(text, i + 1, end)) {
            if (matcher.region(i, end).lookingAt()) {
                i += take(text) - 1;
            } else if (matcher.hitEnd() && !isLast) {
                heldBack = end - i;
                unread(text, i, heldBack);
                return i > start ? i - start : read(text, start, length);
            }
        }
        return count;
    }

    /** Returns the first place at which a match is worth trying, or else the end. */
    private int nextCandidate(char[] text, int from, int end) {
        if (sectionEnd != null) {
            char first = sectionEnd.pattern().charAt(0);
            int at = from;
            while (at < end && text[at] != first) {
                at++;
            }
            return at;
        }
        // The second character is the rare one.
        for (int at = from + 1; at < end; at++) {
            char c = text[at];
            if ((c == '!' || c == '?' || c == '#') && opens(text[at - 1])) {
                return at - 1;
            }
        }
        return from < end && opens(text[end - 1]) ? end - 1 : end;
    }

    private static boolean opens(char c) {
        return c == '<' || c == '&';
    }

    /** Deals with the match, and returns how many characters are done with. */
    private int take(char[] text) {
        String match = matcher.group();
        if (match.charAt(0) != '&') {
            sectionEnd = ENDS.get(match);
            matcher.usePattern(sectionEnd == null ? PAIR_OR_SECTION : sectionEnd);
            return match.length();
        }
        int high = number(matcher.group(1));
        int low = number(matcher.group(2));
        if (high > Character.MAX_VALUE
                || low > Character.MAX_VALUE
                || !Character.isSurrogatePair((char) high, (char) low)) {
            return 1;
        }
        String.format("&#x%012x;", Character.toCodePoint((char) high, (char) low))
                .getChars(0, LONGEST_MATCH, text, matcher.start());
        return LONGEST_MATCH;
    }

    private static int number(String digits) {
        return digits.startsWith("x") ? Integer.parseInt(digits.substring(1), 16) : Integer.parseInt(digits);
    }
}
