package dev.espalier.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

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
        return bytes(name) == name.length();
    }

    /** Takes a name, shortened if need be, or else does as {@link #takeFirst} with the others, which are rarely needed. */
    String takeOr(String wanted, Supplier<Stream<String>> others, String suffix) {
        String name = shorten(wanted, MAX_BYTES - suffix.length());
        return take(name, suffix) ? name : takeFirst(Stream.concat(Stream.of(wanted), others.get()), suffix);
    }

    /** Takes the first free candidate, shortened if need be, or else the first with a number. */
    String takeFirst(Stream<String> candidates, String suffix) {
        String first = null;
        for (Iterator<String> each = candidates.iterator(); each.hasNext(); ) {
            String candidate = each.next();
            first = first == null ? candidate : first;
            String name = shorten(candidate, MAX_BYTES - suffix.length());
            if (take(name, suffix)) {
                return name;
            }
        }
        while (true) {
            int number = lastNumber.merge(requireNonNull(first), 2, (last, unused) -> last + 1);
            String name = shorten(first + "_" + number, MAX_BYTES - suffix.length());
            if (take(name, suffix)) {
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
        return name.getBytes(UTF_8).length;
    }
}
