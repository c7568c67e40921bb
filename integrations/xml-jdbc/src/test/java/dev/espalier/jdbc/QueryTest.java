package dev.espalier.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.EspalierException;
import dev.espalier.build.Documents;
import dev.espalier.build.Fragment;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.XmlComposer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QueryTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"H2", "DUCKDB"})
    void aResultSetFeedsTheComposerOnceAndStaysOpen(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder);
                Statement statement = db.connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT 1 AS \"n\" UNION ALL SELECT 2")) {
            Query numbers = Query.of(result);

            assertThat(XmlComposer.root("all")
                            .join("/all", numbers, Fragment.element("e").attribute("n"))
                            .asString())
                    .contains("<all><e n=\"1\"/><e n=\"2\"/></all>");
            assertThat(result.isClosed()).isFalse();
            assertThatThrownBy(numbers::iterator).hasMessageContaining("only once");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "DUCKDB", "POSTGRES"})
    void queriesFeedTheComposer(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            db.execute(
                    "CREATE TABLE `lens` (`kind` VARCHAR(9), `price` NUMERIC(9,2), `sold` TIMESTAMP, `new` BOOLEAN)");
            db.execute(
                    "INSERT INTO `lens` VALUES ('a<b', 4.5, TIMESTAMP '2024-03-31 02:30:00', TRUE), ('dear', 900, NULL, NULL)");
            Query lenses = Query.of(db.connection, "SELECT * FROM \"lens\" WHERE \"price\" < ?", 500);
            String xml = XmlComposer.root("all")
                    .join(
                            "/all",
                            lenses,
                            Fragment.element("lens")
                                    .attribute("kind")
                                    .attribute("price")
                                    .attribute("sold")
                                    .attribute("new"))
                    .asString();
            assertThat(xml)
                    .contains(
                            "<all><lens kind=\"a&lt;b\" price=\"4.50\" sold=\"2024-03-31T02:30:00\" new=\"true\"/></all>");
            assertThatThrownBy(Query.of(db.connection, "SELECT nothing")::iterator)
                    .isInstanceOf(EspalierException.class);
            assertThat(db.connection.getAutoCommit()).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"H2", "DUCKDB", "POSTGRES"})
    void tablesAreReadAsTheyWereWhenReadingBegan(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder);
                Connection other = db.connect()) {
            Loader.of(Shop.SCHEMA).load(db.connection, List.of(Shop.source("a", 1, 1_500)));
            try (TableRows rows = TableRows.of(db.connection)) {
                Documents documents = HierarchyBuilder.of(Shop.SCHEMA).from(rows);
                String before = documents.asString();
                Loader.of(Shop.SCHEMA).load(other, List.of(Shop.source("b", 1, 1)));
                assertThat(documents.asString()).isEqualTo(before).contains(Shop.xml(1, 1_500));
            }
        }
    }
}
