package dev.espalier.build.internal.write;

import dev.espalier.DataException;
import dev.espalier.OutputOptions.IllegalCharacters;
import dev.espalier.Setting;
import dev.espalier.internal.text.Chars;
import java.util.Locale;

/** Keeps characters that XML cannot carry out of a document. */
public final class LegalText {
    private static final char REPLACEMENT = '\uFFFD';

    private LegalText() {}

    /** Returns the value itself if it is legal, and otherwise a mended copy or an error, as the policy says. */
    public static Chars of(Chars value, IllegalCharacters policy, boolean xml11) {
        int illegal = firstIllegal(value.buffer(), value.start(), value.end(), xml11);
        return illegal == value.end() ? value : mend(value, illegal, policy, xml11);
    }

    /** Does the same for a string in XML 1.0. */
    public static String of(String value, IllegalCharacters policy) {
        for (int i = 0; i < value.length(); i++) {
            if (isSuspect(value.charAt(i))) {
                return of(new Chars().set(value), policy, false).toString();
            }
        }
        return value;
    }

    private static boolean isSuspect(char c) {
        return c < ' ' || c >= Character.MIN_SURROGATE;
    }

    private static int firstIllegal(char[] text, int start, int end, boolean xml11) {
        for (int i = start; i < end; i++) {
            char c = text[i];
            if (isSuspect(c)) {
                if (i + 1 < end && Character.isSurrogatePair(c, text[i + 1])) {
                    i++;
                } else if (c < ' '
                        ? c == 0 || (!xml11 && c != '\t' && c != '\n' && c != '\r')
                        : Character.isSurrogate(c) || c > REPLACEMENT) {
                    return i;
                }
            }
        }
        return end;
    }

    private static Chars mend(Chars value, int first, IllegalCharacters policy, boolean xml11) {
        char[] text = value.buffer();
        if (policy == IllegalCharacters.FAIL) {
            throw new DataException(String.format(
                    Locale.ROOT,
                    "The value holds U+%04X at position %d, a character that XML cannot carry. Correct the value, or"
                            + " choose to replace or remove illegal characters.%s",
                    (int) text[first],
                    first - value.start() + 1,
                    text[first] > 0 && text[first] < ' '
                            ? " Or write XML 1.1, which can" + Setting.XML_VERSION.hint("1.1") + "."
                            : ""));
        }
        StringBuilder mended = new StringBuilder(value.length());
        int start = value.start();
        for (int illegal = first; illegal < value.end(); illegal = firstIllegal(text, start, value.end(), xml11)) {
            mended.append(text, start, illegal - start);
            if (policy == IllegalCharacters.REPLACE) {
                mended.append(REPLACEMENT);
            }
            start = illegal + 1;
        }
        return new Chars().set(mended.append(text, start, value.end() - start).toString());
    }
}
