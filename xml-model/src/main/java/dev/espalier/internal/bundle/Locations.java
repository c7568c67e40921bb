package dev.espalier.internal.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the locations by which one schema file names another: URLs, or paths as people type them. */
final class Locations {
    /** A scheme, which a drive letter is not, or a host. */
    private static final Pattern REMOTE = Pattern.compile("[A-Za-z][\\w+.-]+:|[/\\\\]{2}");

    private static final Pattern ABSOLUTE = Pattern.compile("[/\\\\]|[A-Za-z]:");
    private static final Pattern LOCAL_URL = Pattern.compile("(?i)file:(//(localhost)?)?(/(?=[a-z]:)|(?=/[^/\\\\]))");

    private Locations() {}

    /** Returns the path that a location means, unless it is on a network. */
    static Optional<String> localPath(String location) {
        Matcher url = LOCAL_URL.matcher(location);
        String path = decode(url.lookingAt() ? location.substring(url.end()) : location);
        return REMOTE.matcher(path).lookingAt() ? Optional.empty() : Optional.of(path);
    }

    static boolean isRelative(String location) {
        return !REMOTE.matcher(location).lookingAt()
                && !ABSOLUTE.matcher(location).lookingAt();
    }

    static String decode(String location) {
        try {
            return URLDecoder.decode(location.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException notEscaped) {
            return location;
        }
    }
}
