package dev.espalier.internal.tokenizer;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/**
 * A document's characters for Woodstox, whose own decoders pass overlong UTF-8 and turn bytes that an encoding lacks
 * into U+FFFD. The rest of their work is done here too: the characters that XML forbids, and the line ends of XML 1.1.
 */
final class StrictText extends InputStreamReader {
    /** Stands in for a fault. It is illegal in XML, so Woodstox fails right there. */
    private static final char SUBSTITUTE = '\u001A';

    private static final char NEXT_LINE = '\u0085';
    private static final char LINE_SEPARATOR = '\u2028';

    private final boolean xml11;
    private boolean afterReturn;
    private boolean forbidden;

    StrictText(InputStream bytes, String encoding, boolean xml11) {
        super(
                bytes,
                Charset.forName(encoding)
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(SUBSTITUTE)));
        this.xml11 = xml11;
    }

    /** Returns the cause of a failure of Woodstox, if it has met a substitute for a character that XML forbids. */
    @Nullable
    String causeOf(Exception failure) {
        return forbidden && String.valueOf(failure.getMessage()).contains("code 26)")
                ? Diagnosis.ILLEGAL_CHARACTER
                : null;
    }

    @Override
    public int read(char[] text, int start, int length) throws IOException {
        int count = super.read(text, start, length);
        for (int i = start; i < start + count; i++) {
            char c = text[i];
            if (c >= '\uFFFE' || (xml11 && c >= '\u007F' && c <= '\u009F' && c != NEXT_LINE)) {
                text[i] = SUBSTITUTE;
                forbidden = true;
            }
        }
        if (!xml11 || count <= 0) {
            return count;
        }
        int kept = normalizeLineEnds(text, start, start + count) - start;
        return kept > 0 ? kept : read(text, start, length);
    }

    /** Returns where the text now ends. */
    private int normalizeLineEnds(char[] text, int start, int end) {
        int to = start;
        for (int i = start; i < end; i++) {
            char c = text[i];
            if (!afterReturn || (c != '\n' && c != NEXT_LINE)) {
                text[to++] = c == '\r' || c == NEXT_LINE || c == LINE_SEPARATOR ? '\n' : c;
            }
            afterReturn = c == '\r';
        }
        return to;
    }
}
