package dev.espalier.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands out names that are unique ignoring case and fit the 63 bytes that PostgreSQL allows. */
final class NamePool {
    static final int MAX_BYTES = 63;

    /** Typed targets store the offset of a date or time in a column of this suffix, so its name is set aside too. */
    static final String OFFSET = "_offset";

    private final Set<String> taken;
    private final Map<String, Integer> lastNumber = new HashMap<>();

    NamePool(int expectedNames) {
        taken = new HashSet<>(2 * expectedNames);
    }

    /** Takes a name as it is, with the one that a suffix makes of it, and returns whether both were free. */
    boolean take(String name, String suffix) {
        // Beyond ASCII, some letters match only by way of their capitals.
        String key = (isAscii(name) ? name : name.toUpperCase(Locale.ROOT)).toLowerCase(Locale.ROOT);
        if (suffix.isEmpty()) {
            return taken.add(key);
        }
        return !taken.contains(key + suffix) && taken.add(key) && taken.add(key + suffix);
    }

    private static boolean isAscii(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (name.charAt(i) > 0x7F) {
                return false;
            }
        }
        return true;
    }

    /** Takes a name, shortened if need be, and returns it unless it was taken already. */
    @Nullable
    String takeShortened(String wanted, String suffix) {
        String name = shorten(wanted, MAX_BYTES - suffix.length());
        return take(name, suffix) ? name : null;
    }

    /** Takes the first free candidate, shortened if need be, or else the first with a number. */
    String takeFirst(List<String> candidates, String suffix) {
        for (String candidate : candidates) {
            String name = takeShortened(candidate, suffix);
            if (name != null) {
                return name;
            }
        }
        String first = candidates.get(0);
        while (true) {
            int number = lastNumber.merge(first, 2, (last, unused) -> last + 1);
            String name = takeShortened(first + "_" + number, suffix);
            if (name != null) {
                return name;
            }
        }
    }

    /** Cuts the middle, since the end says what a column is and the start where; a hash stands for what was cut. */
    private static String shorten(String name, int maxBytes) {
        if (bytes(name) <= maxBytes) {
            return name;
        }
        String hash = HexFormat.of().toHexDigits((short) (name.hashCode() ^ name.hashCode() >>> 16));
        String head = wholeWords(name, maxBytes / 3);
        String reversed = new StringBuilder(name).reverse().toString();
        String tail = wholeWords(reversed, maxBytes - bytes(head) - hash.length() - 2);
        return head + "_" + hash + "_" + new StringBuilder(tail).reverse();
    }

    private static String wholeWords(String name, int maxBytes) {
        int end = name.offsetByCodePoints(0, Math.min(maxBytes, name.codePointCount(0, name.length())));
        while (bytes(name.substring(0, end)) > maxBytes) {
            end = name.offsetByCodePoints(end, -1);
        }
        int boundary = name.lastIndexOf('_', end);
        return name.substring(0, boundary > end / 2 ? boundary : end);
    }

    static int bytes(String name) {
        return isAscii(name) ? name.length() : name.getBytes(UTF_8).length;
    }
}
