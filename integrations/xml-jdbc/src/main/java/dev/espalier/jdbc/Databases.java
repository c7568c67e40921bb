package dev.espalier.jdbc;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.jdbc.internal.db.Failures;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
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
        return connect(url, properties, List.of());
    }

    /** As {@link #connect(String, Properties)}, with a driver that may be in some jars rather than on the class path. */
    public static Connection connect(String url, Properties properties, List<Path> driverJars) {
        try {
            return requireNonNull(driverFor(url, driverJars).connect(url, properties));
        } catch (SQLException e) {
            // The cause is left out, because drivers quote the URL in it.
            throw new EspalierException(
                    Failures.of("connect to " + Failures.redact(url), e).reason());
        }
    }

    private static Driver driverFor(String url, List<Path> jars) throws SQLException {
        List<Driver> drivers = new ArrayList<>();
        if (!jars.isEmpty()) {
            // The loader stays open, since the connection goes on loading classes.
            ClassLoader loader = new URLClassLoader(
                    jars.stream().map(Databases::urlOf).toArray(URL[]::new), Databases.class.getClassLoader());
            ServiceLoader.load(Driver.class, loader).forEach(drivers::add);
        }
        DriverManager.drivers().forEach(drivers::add);
        for (Driver driver : drivers) {
            if (driver.acceptsURL(url)) {
                return driver;
            }
        }
        Matcher scheme = Pattern.compile("jdbc:\\w+:").matcher(url);
        throw new EspalierException((scheme.lookingAt()
                        ? "No JDBC driver takes this " + scheme.group() + " URL."
                        : "The database is not named by a JDBC URL.")
                + " URLs look like jdbc:postgresql://host/name, jdbc:duckdb:file.duckdb and jdbc:h2:./file.");
    }

    private static URL urlOf(Path jar) {
        try {
            new JarFile(jar.toFile()).close();
            return jar.toUri().toURL();
        } catch (IOException e) {
            throw EspalierException.io("read the driver's jar", jar, e);
        }
    }
}
