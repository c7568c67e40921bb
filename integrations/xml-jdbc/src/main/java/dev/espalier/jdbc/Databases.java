package dev.espalier.jdbc;

import dev.espalier.EspalierException;
import dev.espalier.jdbc.internal.db.Failures;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens connections without ever putting a password in an error. */
public final class Databases {
    /** Lets queries name tables and columns without quotes, also those that documents often have and H2 reserves. */
    private static final String IN_MEMORY = "jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE"
            + ";NON_KEYWORDS=VALUE,KEY,USER,YEAR,MONTH,DAY,HOUR,MINUTE,SECOND";

    private Databases() {}

    /** Returns a new, empty H2 database that only this connection sees and that ends with it. */
    public static Connection inMemory() {
        return connect(IN_MEMORY, new Properties());
    }

    /** Hides the passwords in a JDBC URL, or in text that quotes one. */
    public static String redact(String text) {
        return Failures.redact(text);
    }

    /**
     * Connects through {@link DriverManager}. The caller closes the connection.
     *
     * @throws EspalierException if there is no driver for the URL, or the database refuses
     */
    public static Connection connect(String url, Properties properties) {
        try {
            DriverManager.getDriver(url);
        } catch (SQLException none) {
            Matcher scheme = Pattern.compile("jdbc:\\w+:").matcher(url);
            throw new EspalierException((scheme.lookingAt()
                            ? "No JDBC driver on the class path takes this " + scheme.group() + " URL."
                            : "The database is not named by a JDBC URL.")
                    + " URLs look like jdbc:postgresql://host/name, jdbc:duckdb:file.duckdb and jdbc:h2:./file.");
        }
        try {
            return DriverManager.getConnection(url, properties);
        } catch (SQLException e) {
            // The cause is left out, because drivers quote the URL in it.
            throw new EspalierException(
                    Failures.of("connect to " + Failures.redact(url), e).reason());
        }
    }
}
