package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Looks for an ampersand that starts no reference, in the one token that Aalto is reading. Aalto takes all up to the
 * next semicolon for the name, however far that is, and then complains of whatever it met on the way.
 */
final class AmpersandWatch {
    private enum Position {
        BEFORE_TOKEN,
        AFTER_BRACKET,
        IN_TAG_OR_TEXT,
        IN_REFERENCE,
        /** In a comment, CDATA section or processing instruction, or past the token. */
        ELSEWHERE
    }

    private Position position = Position.BEFORE_TOKEN;

    /**
     * Returns whether the token has one in a buffer. Each buffer of a token must be shown once, in order.
     *
     * @param start where the token starts, which is negative if that was in an earlier buffer
     * @param passed whether Aalto has got through the buffer, which shows that all up to its last semicolon is sound
     */
    boolean findsBare(byte[] buffer, long start, int end, boolean passed) {
        Position at = start >= 0 ? Position.BEFORE_TOKEN : position;
        int from = (int) Math.max(0, start);
        int sound = passed && from < end ? soundUpTo(buffer, from, end) : 0;
        for (int i = from; i < end && at != Position.ELSEWHERE; i++) {
            i = at == Position.IN_TAG_OR_TEXT ? Math.max(i, sound) : i;
            byte b = buffer[i];
            if (at == Position.IN_REFERENCE) {
                if (b >= 0 && !Character.isLetterOrDigit(b) && "#_.:-;".indexOf(b) < 0) {
                    return true;
                }
                at = b == ';' ? Position.IN_TAG_OR_TEXT : at;
            } else if (b == '&') {
                at = Position.IN_REFERENCE;
            } else if (b == '<') {
                at = at == Position.BEFORE_TOKEN ? Position.AFTER_BRACKET : Position.ELSEWHERE;
            } else if (at != Position.IN_TAG_OR_TEXT && (b < 0 || b > ' ')) {
                at = at == Position.AFTER_BRACKET && (b == '!' || b == '?')
                        ? Position.ELSEWHERE
                        : Position.IN_TAG_OR_TEXT;
            }
        }
        position = at;
        return false;
    }

    /** Returns the first ampersand after the last semicolon, or else the last byte. A string is the fastest to search. */
    private static int soundUpTo(byte[] buffer, int start, int end) {
        String bytes = new String(buffer, start, end - start, ISO_8859_1);
        int open = bytes.indexOf('&') < 0 ? -1 : bytes.indexOf('&', bytes.lastIndexOf(';') + 1);
        return open < 0 ? end - 1 : start + open;
    }
}
