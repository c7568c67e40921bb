package dev.espalier.jdbc.driver;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The properties of a connection, each with the names that Oracle's XML driver has for it. */
enum Setting {
    FILE("The document.", "f"),
    SCHEMA("An XSD, a DTD or a saved schema. Without it, the schema is inferred.", "d", "dtd"),
    ROOT("The root element, if not the document's.", "re", "root_elt"),
    DB("The JDBC URL of a database to load into, instead of memory."),
    DB_SCHEMA("The database schema that holds the tables.", "s"),
    USER("The user of that database."),
    PASSWORD("That user's password."),
    LOAD_DATA_ON_CONNECT("Whether connecting loads the document (true)."),
    DROP_ON_DISC("Whether closing drops the tables (true unless db_schema is given)."),
    READ_ONLY("Whether the file must not be written (false).", "ro");

    final String description;
    private final String aliases;

    Setting(String description, String... aliases) {
        this.description = description;
        this.aliases = String.join(" ", aliases);
    }

    static Optional<Setting> named(String name) {
        return Stream.of(values())
                .filter(setting -> Pattern.compile(" ")
                        .splitAsStream((setting + " " + setting.aliases).strip())
                        .anyMatch(name::equalsIgnoreCase))
                .findFirst();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
