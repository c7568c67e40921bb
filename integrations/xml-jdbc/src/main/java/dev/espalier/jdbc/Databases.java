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
    private Databases() {}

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
