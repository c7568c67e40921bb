package dev.espalier.jdbc.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.EspalierException;
import dev.espalier.Setting;
import dev.espalier.Settings;
import java.net.URLDecoder;
import java.sql.DriverPropertyInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The driver's own properties and the library's {@link Setting}s, as a URL and its caller give them. The URL's win. */
final class ConnectionProperties {
    static final String PREFIX = "jdbc:espalier:";

    /** The properties that only the driver has. */
    enum Own {
        FILE("The document."),
        DB("The JDBC URL of a database to load into, instead of memory."),
        DB_SCHEMA("The database schema that holds the tables."),
        USER("The user of that database."),
        PASSWORD("That user's password."),
        LOAD_DATA_ON_CONNECT("Whether connecting loads the document (true)."),
        DROP_ON_DISC("Whether closing drops the tables (true unless db_schema is given)."),
        READ_ONLY("Whether the file must not be written (false).");

        private final String help;

        Own(String help) {
            this.help = help;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final List<Setting> OFFERED = Setting.in(
            Setting.Scope.SHAPE,
            Setting.Scope.READ,
            Setting.Scope.FRAME,
            Setting.Scope.FLATTEN,
            Setting.Scope.OUTPUT,
            Setting.Scope.BUILD);

    /** The names that Oracle's XML driver has. */
    private static final Map<String, String> ALIASES = Map.of(
            "f",
            "file",
            "d",
            "schema",
            "dtd",
            "schema",
            "re",
            "root",
            "root_elt",
            "root",
            "s",
            "db_schema",
            "ro",
            "read_only");

    private final Map<String, String> values = new LinkedHashMap<>();
    private final Settings settings;

    ConnectionProperties(String url, @Nullable Properties given) {
        // Tools pass properties of their own, so only the URL's must all be known.
        if (given != null) {
            for (String name : given.stringPropertyNames()) {
                known(name).ifPresent(property -> values.put(property, given.getProperty(name)));
            }
        }
        values.putAll(propertiesOf(url));
        values.values().removeIf(String::isEmpty);
        Map<String, String> library = new LinkedHashMap<>();
        for (Setting setting : OFFERED) {
            String name = setting.spelled("_");
            if (values.containsKey(name)) {
                library.put(name, setting.type().label().isEmpty() ? Boolean.toString(flag(name)) : values.get(name));
            }
        }
        this.settings = Settings.of(library);
    }

    /** Describes every property, for SQL tools. */
    static Stream<DriverPropertyInfo> describe() {
        return Stream.concat(
                Stream.of(Own.values()).map(own -> describe(own.toString(), own.help, "")),
                OFFERED.stream()
                        .map(setting -> describe(
                                setting.spelled("_"),
                                setting.help(),
                                setting.type().label())));
    }

    private static DriverPropertyInfo describe(String name, String help, String label) {
        DriverPropertyInfo info = new DriverPropertyInfo(name, null);
        info.description = help;
        info.required = name.equals(Own.FILE.toString());
        info.choices = label.contains("|") ? label.split("\\|", -1) : null;
        return info;
    }

    /** Spells the settings that a message names as properties. */
    static String respell(String message) {
        return Setting.respell(
                message,
                (setting, value) -> Optional.of(setting)
                        .filter(OFFERED::contains)
                        .map(offered -> "property " + setting.spelled("_") + (value.isEmpty() ? "" : "=" + value)));
    }

    private static Optional<String> known(String spelled) {
        String name = ALIASES.getOrDefault(spelled.toLowerCase(Locale.ROOT), spelled);
        return Stream.of(Own.values())
                .map(Own::toString)
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .or(() -> Setting.find(name).filter(OFFERED::contains).map(setting -> setting.spelled("_")));
    }

    private static Map<String, String> propertiesOf(String url) {
        Map<String, String> found = new LinkedHashMap<>();
        for (String pair :
                url.substring(PREFIX.length()).replaceFirst("^\\?", "").split("&", -1)) {
            if (pair.isBlank()) {
                continue;
            }
            String[] parts = pair.split("=", 2);
            String name =
                    known(parts[0].strip()).filter(any -> parts.length == 2).orElseThrow(() -> unknown(parts));
            // A plus is no space in a file's name, and a percent sign may be just that.
            String value = URLDecoder.decode(
                    parts[1].replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
            boolean repeats = Setting.find(name)
                    .filter(setting -> setting.type().repeats())
                    .isPresent();
            found.merge(name, value, (earlier, later) -> repeats ? earlier + "\n" + later : later);
        }
        return found;
    }

    /** A part without a value may be the rest of a password that has an ampersand, so it is not shown. */
    private static EspalierException unknown(String[] parts) {
        return new EspalierException("The URL has "
                + (parts.length == 2 ? "the unknown property \"" + parts[0] + "\"" : "a part that is not name=value")
                + ". Known: " + describe().map(info -> info.name).toList() + ". Write an ampersand in a value as %26.");
    }

    Settings settings() {
        return settings;
    }

    Optional<String> text(Own property) {
        return Optional.ofNullable(values.get(property.toString()));
    }

    boolean flag(Own property, boolean unlessGiven) {
        return text(property).isPresent() ? flag(property.toString()) : unlessGiven;
    }

    private boolean flag(String name) {
        String value = values.getOrDefault(name, "");
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "y", "1" -> true;
            case "false", "no", "n", "0" -> false;
            default -> throw new EspalierException(name + " must be true or false, but is \"" + value + "\"");
        };
    }
}
