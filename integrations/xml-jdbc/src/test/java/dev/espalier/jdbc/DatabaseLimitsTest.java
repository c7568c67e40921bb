package dev.espalier.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.Source;
import dev.espalier.ledger.Evolution;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DatabaseLimitsTest {
    private static final HierarchicalSchema SCHEMA = Shop.schema("""
            <schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType>
              <attribute name="code"><simpleType><restriction base="string"><maxLength value="3"/></restriction></simpleType></attribute>
              <attribute name="amount" type="decimal"/><attribute name="ratio" type="double"/><attribute name="day" type="date"/>
            </complexType></element></schema>""");

    @TempDir
    Path folder;

    private static String wide(int columns, int filled, String value) {
        return IntStream.range(0, columns)
                .mapToObj(i -> "<c" + i + ">" + (i < filled ? value : "x") + "</c" + i + ">")
                .collect(Collectors.joining("", "<r>", "</r>"));
    }

    private static Loader loader(HierarchicalSchema schema, OnProblem badValues, OnProblem badFiles) {
        return Loader.builder(schema)
                .flattener(Flattener.builder(schema)
                        .badValues(badValues)
                        .badSources(badFiles)
                        .build())
                .build();
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB", "SQLITE"})
    void aGroupWithTooManyColumnsContinuesInAnotherTable(Engine engine) throws SQLException {
        String dates = wide(1_000, 1_000, "2027-01-31Z");
        try (TestDatabase db = engine.create(folder)) {
            db.loadInferring(dates);
            db.loadInferring("<r><c999>2027-02-01</c999><more>1</more></r>");
            assertThat(db.tables()).contains("r", "r_part2");
            assertThat(db.documents()).containsExactly(dates, "<r><c999>2027-02-01</c999><more>1</more></r>");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB"})
    void aTableIsSplitOnlyOnceItsRowsAreTooLarge(Engine engine) throws SQLException {
        String small = wide(450, 0, "");
        String large = wide(450, 450, "twenty-two characters.");
        try (TestDatabase db = engine.create(folder)) {
            db.loadInferring(small);
            assertThat(db.tables()).containsExactly("r");
            Loader safe = Loader.builder(LoadedTables.in(db.connection).schema())
                    .evolve(Evolution.SAFE)
                    .build();
            assertThatThrownBy(() -> safe.load(
                            db.connection, List.of(Source.ofString(large).named("large.xml"))))
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll("large.xml", "evolve=all");
            db.loadInferring(large);
            assertThat(db.tables()).contains("r", "r_part2");
            assertThat(db.documents()).containsExactly(small, large);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "POSTGRES, code, long", "H2, code, 😀😀", "DUCKDB, amount, 123456789012345678901234567890123456789",
        "MARIADB, ratio, INF", "MARIADB, day, -0044-03-15", "SQLITE, ratio, NaN"
    })
    void aValueThatTheDatabaseCannotHoldFollowsThePolicies(Engine engine, String column, String value)
            throws SQLException {
        Source bad = Source.ofString("<r " + column + "='" + value + "'/>").named("bad.xml");
        List<Source> both = List.of(bad, Source.ofString("<r code='ok'/>"));
        try (TestDatabase db = engine.create(folder)) {
            assertThatThrownBy(() -> Loader.of(SCHEMA).load(db.connection, both))
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll("bad.xml", column);
            loader(SCHEMA, OnProblem.FAIL, OnProblem.REJECT).load(db.connection, both);
            assertThat(db.documents()).containsExactly("<r code=\"ok\"/>");
            loader(SCHEMA, OnProblem.REJECT, OnProblem.FAIL).load(db.connection, both);
            assertThat(db.query("SELECT `source`, `text` FROM `_rejects`")).containsExactly("bad.xml " + value);
            assertThat(db.count("r")).isEqualTo(2);
        }
    }

    @Test
    void postgresTakesNoNulEvenInAReject() throws SQLException {
        Source json = Source.ofString("{\"a\":\"x\\u0000y\",\"b\":1}").named("nul.json");
        try (TestDatabase db = Engine.POSTGRES.create(folder)) {
            loader(HierarchicalSchema.fromSamples(json).build(), OnProblem.REJECT, OnProblem.FAIL)
                    .load(db.connection, List.of(json));
            assertThat(db.query("SELECT `source`, `text` FROM `_rejects`")).containsExactly("nul.json x\\u0000y");
            assertThat(db.query("SELECT `a`, `b` FROM `root`")).containsExactly("null 1");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB", "H2"})
    void aRowThatAConstraintRefusesFailsOnlyItsSource(Engine engine) throws SQLException {
        try (TestDatabase db = engine.create(folder)) {
            Loader loader = loader(Shop.SCHEMA, OnProblem.FAIL, OnProblem.REJECT);
            loader.load(db.connection, List.of());
            db.execute("ALTER TABLE `order` ADD CHECK (`id` <> 13)");
            loader.load(
                    db.connection, List.of(Shop.source("a", 1, 2), Shop.source("b", 12, 3), Shop.source("c", 20, 1)));
            assertThat(db.documents()).containsExactly(Shop.xml(1, 2), Shop.xml(20, 1));
            assertThat(db.query("SELECT `source` FROM `_rejects`")).containsExactly("b");
        }
    }

    @Test
    void aQueryReadsMoneyOfAnySize() throws SQLException {
        try (TestDatabase db = Engine.POSTGRES.create(folder)) {
            assertThat(Query.of(db.connection, "SELECT unnest('{1234567.89,-92233720368547758.08}'::money[])")
                            .iterator()
                            .next())
                    .map(row -> row.getString("unnest"))
                    .containsExactly("1234567.89", "-92233720368547758.08");
        }
    }
}
