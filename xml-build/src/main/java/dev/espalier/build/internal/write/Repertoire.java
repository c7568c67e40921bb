package dev.espalier.build.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DataException;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.tokenizer.XmlName;
import java.nio.charset.Charset;
import java.util.BitSet;

/** The characters that an encoding has. Not thread-safe. */
final class Repertoire {
    /** Safe to share, because it has nothing to try. */
    private static final Repertoire OF_UTF_8 = new Repertoire(UTF_8);

    private final Charset encoding;
    private final boolean complete;
    private final BitSet tried = new BitSet();
    private final BitSet present = new BitSet();

    private Repertoire(Charset encoding) {
        this.encoding = encoding;
        this.complete = encoding.name().startsWith("UTF-");
    }

    static Repertoire of(Charset encoding) {
        return encoding.equals(UTF_8) ? OF_UTF_8 : new Repertoire(encoding);
    }

    /** Returns the index of the first character that the encoding lacks, or {@code end}. */
    int firstLacking(char[] text, int start, int end) {
        int at = complete ? end : start;
        while (at < end) {
            int codePoint = Character.codePointAt(text, at, end);
            if (!has(codePoint)) {
                break;
            }
            at += Character.charCount(codePoint);
        }
        return at;
    }

    /** Refuses a name, comment or the like, in which a character reference would not be understood. */
    void require(String markup) {
        if (!complete && firstLacking(markup.toCharArray(), 0, markup.length()) < markup.length()) {
            throw new DataException(Messages.quote(markup) + " cannot be written in " + encoding
                    + ", because only values can use character references. Choose another encoding, such as UTF-8.");
        }
    }

    void require(XmlName name) {
        if (!complete) {
            require(name.toString());
        }
    }

    private boolean has(int codePoint) {
        if (!tried.get(codePoint)) {
            // Asking the encoder is not enough: Shift_JIS takes a yen sign, which is read back as a backslash.
            String character = Character.toString(codePoint);
            present.set(codePoint, new String(character.getBytes(encoding), encoding).equals(character));
            tried.set(codePoint);
        }
        return present.get(codePoint);
    }
}
