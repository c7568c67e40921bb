package dev.espalier.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabasesTest {
    /** Nothing but a jar's service file tells of this driver. */
    public static final class Unregistered extends org.sqlite.JDBC {
        @Override
        public boolean acceptsURL(String url) {
            return url.equals("jdbc:other:");
        }

        @Override
        public Connection connect(String url, Properties properties) throws SQLException {
            return super.connect("jdbc:sqlite::memory:", properties);
        }
    }

    @Test
    void aDriverCanComeFromAJar(@TempDir Path folder) throws Exception {
        Path jar = folder.resolve("driver.jar");
        assertThatThrownBy(() -> Databases.connect("jdbc:other:", new Properties()))
                .hasMessageContaining("No JDBC driver");
        assertThatThrownBy(() -> Databases.connect("jdbc:other:", new Properties(), List.of(jar)))
                .hasMessageContainingAll("driver.jar", "no such file");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry("META-INF/services/java.sql.Driver"));
            out.write(Unregistered.class.getName().getBytes(UTF_8));
        }
        try (Connection connection = Databases.connect("jdbc:other:", new Properties(), List.of(jar))) {
            assertThat(connection.getMetaData().getDatabaseProductName()).isEqualTo("SQLite");
        }
    }
}
