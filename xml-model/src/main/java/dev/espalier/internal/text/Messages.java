package dev.espalier.internal.text;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Wording that error messages share. */
public final class Messages {
    private static final int QUOTED_LENGTH = 60;
    private static final int LISTED_NAMES = 12;

    private Messages() {}

    /** Quotes input, cut short and with control characters made visible, so that a message stays one line. */
    public static String quote(CharSequence value) {
        StringBuilder quoted = new StringBuilder("\"");
        value.codePoints().limit(QUOTED_LENGTH).forEach(c -> {
            if (Character.isISOControl(c)) {
                quoted.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : String.format(Locale.ROOT, "\\u%04X", c));
            } else {
                quoted.appendCodePoint(c);
            }
        });
        return quoted.append(value.codePoints().limit(QUOTED_LENGTH + 1L).count() > QUOTED_LENGTH ? "…\"" : "\"")
                .toString();
    }

    /** Names a namespace, or its absence, to follow "in". */
    public static String namespace(String uri) {
        return uri.isEmpty() ? "no namespace" : "the namespace \"" + uri + "\"";
    }

    /** Prints a count with thousands separators, the same in every locale. */
    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Returns a sentence, with a space before it, that names the nearest of the known names or else lists them. */
    public static String suggest(String wanted, Collection<String> known) {
        List<String> names =
                known.stream().filter(name -> !name.isEmpty()).distinct().toList();
        return nearest(wanted, names)
                .map(name -> " Did you mean \"" + name + "\"?")
                .orElse(names.isEmpty() ? "" : " Known: " + list(names) + ".");
    }

    /** Lists the first few names. */
    public static String list(Collection<String> names) {
        String first = names.stream().limit(LISTED_NAMES).collect(Collectors.joining(", "));
        return names.size() > LISTED_NAMES ? first + " and " + count(names.size() - LISTED_NAMES) + " more" : first;
    }

    /** Returns the known name that the wanted one most likely misspells, if any is close. */
    public static Optional<String> nearest(String wanted, Collection<String> known) {
        String folded = wanted.toLowerCase(Locale.ROOT);
        int best = Math.max(2, Math.min(folded.length() / 3, 8)) + 1;
        String nearest = null;
        for (String name : known) {
            if (Math.abs(name.length() - folded.length()) < best) {
                int distance = editDistance(folded, name.toLowerCase(Locale.ROOT));
                if (distance < best && distance < Math.max(name.length(), folded.length())) {
                    best = distance;
                    nearest = name;
                }
            }
        }
        return Optional.ofNullable(nearest);
    }

    private static int editDistance(String a, String b) {
        int[] distances = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = distances[0]++;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = distances[j];
                distances[j] = Math.min(replaced, Math.min(distances[j], distances[j - 1]) + 1);
            }
        }
        return distances[b.length()];
    }
}
