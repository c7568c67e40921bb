package dev.espalier.jdbc.driver;

import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement that the driver runs itself.
 *
 * @param schema the database schema that it names, if any
 * @param all whether it is for every schema
 * @param file the file that it loads, or empty
 */
record Command(Verb verb, @Nullable String schema, boolean all, String file, boolean replace, boolean readOnly) {
    enum Verb {
        FROM_FILE,
        FROM_DATABASE,
        LOAD_FILE
    }

    private static final String COMMENTS = "(?:\\s++|--[^\\n]*+|/\\*(?>.*?\\*/))*+";
    private static final String NAME = "'[^']*+(?:''[^']*+)*+'|\"[^\"]*+(?:\"\"[^\"]*+)*+\"|[^\\s;]+";
    private static final Pattern START = pattern("(?:SYNCHRONIZE|LOAD\\s+FILE)\\b.*");
    private static final Pattern SYNCHRONIZE = pattern("SYNCHRONIZE(?:\\s+(?<all>ALL)|\\s+SCHEMA\\s+(?<schema>" + NAME
            + "))?(?:\\s+FROM\\s+(?:(?<file>FILE)|DATABASE))?");
    private static final Pattern LOAD = pattern("LOAD\\s+FILE\\s+(?<file>" + NAME + ")(?:\\s+ON\\s+SCHEMA\\s+(?<schema>"
            + NAME + "))?(?<replace>\\s+REPLACE)?(?<readOnly>\\s+READONLY)?");

    private static Pattern pattern(String statement) {
        return Pattern.compile(
                COMMENTS + statement + COMMENTS + ";?" + COMMENTS, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }

    /** Returns the command, or nothing for a statement that is the database's. */
    static Optional<Command> parse(String sql) throws SQLException {
        if (!START.matcher(sql).matches()) {
            return Optional.empty();
        }
        Matcher synchronize = SYNCHRONIZE.matcher(sql);
        if (synchronize.matches()) {
            Verb verb = synchronize.group("file") != null ? Verb.FROM_FILE : Verb.FROM_DATABASE;
            return Optional.of(
                    new Command(verb, schemaOf(synchronize), synchronize.group("all") != null, "", false, false));
        }
        Matcher load = LOAD.matcher(sql);
        if (load.matches()) {
            return Optional.of(new Command(
                    Verb.LOAD_FILE,
                    schemaOf(load),
                    false,
                    unquote(load.group("file")),
                    load.group("replace") != null,
                    load.group("readOnly") != null));
        }
        throw new SQLException(
                "The commands are SYNCHRONIZE [ALL | SCHEMA name] [FROM FILE | FROM DATABASE]"
                        + " and LOAD FILE 'path' [ON SCHEMA name] [REPLACE] [READONLY], each as a statement by itself.",
                "42000");
    }

    private static @Nullable String schemaOf(Matcher command) {
        String name = command.group("schema");
        return name == null ? null : unquote(name);
    }

    private static String unquote(String name) {
        String quote = name.substring(0, 1);
        return name.length() > 1 && "'\"".contains(quote) && name.endsWith(quote)
                ? name.substring(1, name.length() - 1).replace(quote + quote, quote)
                : name;
    }
}
