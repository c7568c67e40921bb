package dev.espalier.jdbc.driver;

import dev.espalier.EspalierException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * SQL over a document, for {@code jdbc:espalier:?file=orders.xml&schema=orders.xsd}. {@link DriverManager} finds it.
 *
 * <p>Connecting loads the document into a database of the connection's own, which answers all SQL and metadata. The
 * file is written only by the statement {@code SYNCHRONIZE FROM DATABASE}, and read again by {@code SYNCHRONIZE FROM
 * FILE}. Every failure is an {@link SQLException}.
 */
public final class EspalierDriver implements Driver {
    static {
        try {
            DriverManager.registerDriver(new EspalierDriver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /** Creates a driver, as {@link java.util.ServiceLoader} and SQL tools do. */
    public EspalierDriver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        try {
            return new ConnectionCalls(Session.open(new ConnectionProperties(url, properties)), url)
                    .as(Connection.class);
        } catch (EspalierException e) {
            throw Session.translate(e);
        }
    }

    @Override
    public boolean acceptsURL(@Nullable String url) {
        return url != null && url.startsWith(ConnectionProperties.PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties properties) {
        return ConnectionProperties.describe().toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public int getMajorVersion() {
        return 0;
    }

    @Override
    public int getMinorVersion() {
        return 1;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("The driver has no logger of its own");
    }
}
