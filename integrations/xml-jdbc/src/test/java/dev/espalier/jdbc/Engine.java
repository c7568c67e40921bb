package dev.espalier.jdbc;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.UUID;

/** The databases that tests run on. The servers are those that {@code ESPALIER_POSTGRES_URL} and {@code ESPALIER_MARIADB_URL} name. */
enum Engine {
    H2,
    DUCKDB,
    POSTGRES,
    MARIADB,
    HSQLDB,
    SQLITE;

    /** Returns an empty database, or on a server a new schema, that several connections can share. */
    TestDatabase create(Path folder) {
        String name = "t" + UUID.randomUUID().toString().replace("-", "");
        return switch (this) {
            case H2 -> new TestDatabase("jdbc:h2:" + folder.resolve(name), null);
            case DUCKDB -> new TestDatabase("jdbc:duckdb:" + folder.resolve(name + ".duckdb"), null);
            case HSQLDB -> new TestDatabase("jdbc:hsqldb:mem:" + name, null);
            case SQLITE -> new TestDatabase("jdbc:sqlite:" + folder.resolve(name) + "?synchronous=off", null);
            case MARIADB -> {
                String url = System.getenv("ESPALIER_MARIADB_URL");
                assumeTrue(url != null, "ESPALIER_MARIADB_URL names no MariaDB server");
                yield new TestDatabase(url.replace("/?", "/" + name + "?createDatabaseIfNotExist=true&"), name);
            }
            case POSTGRES -> {
                String url = System.getenv("ESPALIER_POSTGRES_URL");
                assumeTrue(url != null, "ESPALIER_POSTGRES_URL names no PostgreSQL server");
                yield new TestDatabase(url + (url.contains("?") ? "&" : "?") + "currentSchema=" + name, name);
            }
        };
    }
}
