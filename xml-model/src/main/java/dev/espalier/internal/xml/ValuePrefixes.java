package dev.espalier.internal.xml;

import java.util.ArrayList;
import java.util.List;

/** Finds the prefixes that a value may use, as a qualified name does, or a list of them, or a path. */
public final class ValuePrefixes {
    private ValuePrefixes() {}

    /** Returns each word that stands before a colon. Whether a document declares it is for the caller to see. */
    public static List<String> in(CharSequence value) {
        List<String> prefixes = List.of();
        for (int colon = 1; colon < value.length(); colon++) {
            if (value.charAt(colon) == ':') {
                int start = colon;
                while (start > 0 && isInName(value.charAt(start - 1))) {
                    start--;
                }
                if (start < colon && !Character.isDigit(value.charAt(start))) {
                    prefixes = prefixes.isEmpty() ? new ArrayList<>() : prefixes;
                    prefixes.add(value.subSequence(start, colon).toString());
                }
            }
        }
        return prefixes;
    }

    private static boolean isInName(char c) {
        return Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.';
    }
}
