package dev.espalier.jdbc.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.EspalierException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The properties that a URL and its caller give. The URL's win. */
final class Settings {
    static final String PREFIX = "jdbc:espalier:";

    private final Map<Setting, String> values = new EnumMap<>(Setting.class);

    Settings(String url, @Nullable Properties given) {
        // Tools pass properties of their own, so only the URL's must all be known.
        if (given != null) {
            for (String name : given.stringPropertyNames()) {
                Setting.named(name).ifPresent(setting -> values.put(setting, given.getProperty(name)));
            }
        }
        Pattern.compile("&")
                .splitAsStream(url.substring(PREFIX.length()).replaceFirst("^\\?", ""))
                .filter(pair -> !pair.isBlank())
                .forEach(this::add);
        values.values().removeIf(String::isEmpty);
    }

    private void add(String pair) {
        String[] parts = pair.split("=", 2);
        Setting setting = Setting.named(parts[0].strip())
                .filter(known -> parts.length == 2)
                // A part without a value may be the rest of a password that has an ampersand.
                .orElseThrow(() -> new EspalierException("The URL has "
                        + (parts.length == 2
                                ? "the unknown property \"" + parts[0] + "\""
                                : "a part that is not name=value")
                        + ". Known: " + Arrays.toString(Setting.values()) + ". Write an ampersand in a value as %26."));
        // A plus is no space in a file's name, and a percent sign may be just that.
        values.put(
                setting,
                URLDecoder.decode(
                        parts[1].replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8));
    }

    Optional<String> text(Setting setting) {
        return Optional.ofNullable(values.get(setting));
    }

    boolean flag(Setting setting, boolean unlessGiven) {
        return switch (text(setting)
                .orElse(Boolean.toString(unlessGiven))
                .strip()
                .toLowerCase(Locale.ROOT)) {
            case "true", "yes", "y", "1" -> true;
            case "false", "no", "n", "0" -> false;
            default ->
                throw new EspalierException(setting + " must be true or false, but is \"" + values.get(setting) + "\"");
        };
    }
}
