package dev.espalier.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Group;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SchemaCommandTest {
    private static final Path SPLIT = Cli.HOME.resolve("cases/schema-split-across-folders/schema.xsd");

    /** A shared group, and names and text that SQL must not mistake for its own. */
    private static final String SHOP = """
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
              <xs:element name="order"><xs:complexType>
                <xs:sequence>
                  <xs:element name="placed" type="xs:dateTime">
                    <xs:annotation><xs:documentation>It's'); DROP TABLE "order"; --</xs:documentation></xs:annotation>
                  </xs:element>
                  <xs:element name="kept" type="Part" maxOccurs="unbounded"/>
                  <xs:element name="returned" type="Part" maxOccurs="unbounded"/>
                </xs:sequence>
                <xs:attribute name="xmin"><xs:simpleType><xs:restriction base="xs:decimal">
                  <xs:totalDigits value="9"/><xs:fractionDigits value="3"/>
                </xs:restriction></xs:simpleType></xs:attribute>
              </xs:complexType></xs:element>
              <xs:complexType name="Part"><xs:sequence>
                <xs:element name="pk" type="xs:int"/>
                <xs:element name="tag" type="xs:string" maxOccurs="unbounded"/>
              </xs:sequence></xs:complexType>
              <xs:element name="note" type="xs:string"/>
            </xs:schema>""";

    @TempDir
    Path folder;

    private String shop(String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("shop.xsd"), SHOP);
        return Cli.run(Stream.concat(Stream.of("schema", file, "--root", "order"), Stream.of(options))
                        .toArray())
                .succeeded()
                .out();
    }

    @Test
    void generatesRecords() throws IOException {
        Path out = folder.resolve("src");

        assertThat(shop("--format", "java", "--package", "com.shop", "--out", out.toString(), "--exclude", "//tag"))
                .startsWith("Wrote com.shop.Order and ");
        assertThat(out.resolve("com/shop/Part.java"))
                .content()
                .contains("public record Part(")
                .doesNotContain("tag");
        assertThat(Cli.run("schema", folder.resolve("shop.xsd"), "--format", "java")
                        .err())
                .contains("--package");
    }

    @Test
    void theTreeSpellsOutASharedGroupOnce() throws IOException {
        assertThat(shop()).isEqualTo("""
                order  /order
                │   xmin    decimal(9,3)  @xmin
                │   placed  timestamp     placed
                └─ part  kept and 1 more
                   │   pk  int  pk
                   └─ tag  tag
                          tag  string  .

                groups: 3, fields: 4, elements: 6, depth: 3
                """);
    }

    @Test
    void theMapListsEveryUse() throws IOException {
        assertThat(shop("--format", "map")).isEqualTo("""
                xpath,group,column,type
                /order/@xmin,order,xmin,"decimal(9,3)"
                /order/placed,order,placed,timestamp
                /order/kept/pk,part,pk,int
                /order/kept/tag,tag,tag,string
                /order/returned/pk,part,pk,int
                /order/returned/tag,tag,tag,string
                """);
    }

    @Test
    void theMapOfARecursiveSchemaEnds() {
        assertThat(Cli.run("schema", Cli.HOME.resolve("cases/recursive-schema/schema.xsd"), "--format", "map")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly(
                        "xpath,group,column,type",
                        "/assembly/label,assembly,label,string",
                        "/assembly/contains/assembly/label,assembly,label,string");
    }

    @Test
    void theMapOfASchemaWithMillionsOfPathsStillHasEveryColumn() {
        Path ubl = Cli.corpus("ubl-2.1/xsd/maindoc/UBL-Invoice-2.1.xsd");
        Cli map = Cli.run("schema", ubl, "--format", "map").succeeded();

        assertThat(map.err()).contains("too many paths");
        assertThat(map.out()
                        .lines()
                        .skip(1)
                        .map(line -> line.substring(line.indexOf(',')))
                        .filter(line -> !line.contains(",_type,"))
                        .distinct()
                        .count())
                .isEqualTo(HierarchicalSchema.fromXsd(ubl).build().counts().fields());
    }

    @Test
    void theDiagramHasKeysAndRelationships() throws IOException {
        assertThat(shop("--format", "mermaid"))
                .startsWith("erDiagram\n    \"order\" {\n        long _id PK\n")
                .contains("        long _parent_id FK\n", "        int pk_\n")
                .endsWith(
                        "    \"order\" ||--o{ \"part\" : \"kept and 1 more\"\n    \"part\" ||--o{ \"tag\" : \"tag\"\n");
    }

    @Test
    void jsonHasCountsFilesAndSizes() {
        JsonNode json = new JsonMapper()
                .readTree(
                        Cli.run("schema", SPLIT, "--format", "json").succeeded().out());

        assertThat(json.get("counts"))
                .hasToString("{\"elements\":4,\"fields\":2,\"groups\":2,\"depth\":3,\"ports\":9}");
        assertThat(json.get("files")).hasToString("[\"schema.xsd\",\"parts/site.xsd\",\"parts/base/units.xsd\"]");
        assertThat(json.at("/groups/1/columns/4"))
                .hasToString(
                        "{\"name\":\"area\",\"role\":\"data\",\"path\":\"area\",\"type\":\"decimal\",\"precision\":9,\"scale\":3}");
    }

    @Test
    void theDdlHoldsEveryValidValueAndEnforcesKeys() throws IOException, SQLException {
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = h2.createStatement()) {
            sql.execute(shop("--format", "ddl"));
            sql.execute(
                    "INSERT INTO \"order\" (\"_id\", \"xmin_\", \"placed_offset\") VALUES (1, 999999999, 'Z'), (2, 0.001, '-09:30')");

            assertThat(column(sql, "SELECT \"xmin_\" FROM \"order\" ORDER BY \"_id\""))
                    .containsExactly("999999999.000", "0.001");
            assertThat(column(sql, "SELECT remarks FROM information_schema.columns WHERE column_name = 'placed'"))
                    .containsExactly("It's'); DROP TABLE \"order\"; --");
            assertThatThrownBy(() -> sql.execute("INSERT INTO \"part\" (\"_id\", \"_parent_id\") VALUES (3, 99)"))
                    .hasMessageContaining("Referential integrity");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pain.001.001.03/pain.001.001.03.xsd",
                "ndc-15.2/xsd/FlightPriceRS.xsd",
                "cda-r2/xsd/infrastructure/cda/CDA.xsd"
            })
    void h2AcceptsTheDdlOfRealSchemas(String name) throws SQLException {
        Path xsd = Cli.corpus(name);
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:");
                Statement sql = h2.createStatement()) {
            for (String statement :
                    Cli.run("schema", xsd, "--format", "ddl").succeeded().out().split("(?<=;)\n(?!\\z)", -1)) {
                sql.execute(statement);
            }

            assertThat(column(sql, "SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC'"))
                    .containsExactlyInAnyOrderElementsOf(HierarchicalSchema.fromXsd(xsd).build().groups().stream()
                            .map(Group::name)
                            .toList());
        }
    }

    @Test
    void rootsAndFilesAreListedWithoutChoosingARoot() throws IOException {
        Path shop = Files.writeString(folder.resolve("shop.xsd"), SHOP);

        assertThat(Cli.run("schema", shop).refusal()).contains("Several elements could be the root: order, note.");
        assertThat(Cli.run("schema", shop, "--roots").succeeded().out()).isEqualTo("order\nnote\n");
        assertThat(Cli.run("schema", SPLIT, "--files").succeeded().out())
                .isEqualTo("schema.xsd\nparts/site.xsd\nparts/base/units.xsd\n");
        assertThat(Cli.run("schema", shop, Files.writeString(folder.resolve("n.xml"), "<note/>"))
                        .succeeded()
                        .out())
                .startsWith("note  /note");
    }

    @Test
    void aSavedSchemaShowsTheSameAndReplacesNoOtherFile() throws IOException {
        String saved = folder.resolve("shop.json").toString();
        String shown = shop("--save", saved);

        assertThat(Cli.run("schema", saved, "--save", saved).succeeded().out()).isEqualTo(shown);
        assertThat(Cli.run("schema", saved, "--save", folder.resolve("shop.xsd"))
                        .refusal())
                .contains("does not replace it");
        assertThat(folder.resolve("shop.xsd")).hasContent(SHOP);
    }

    @Test
    void aDocumentIsASampleUnlessItsDoctypeIsAskedFor() throws IOException {
        Path document = Files.writeString(
                folder.resolve("r.xml"), "<!DOCTYPE r [<!ELEMENT r (a*)><!ELEMENT a (#PCDATA)>]><r><a>1</a></r>");

        assertThat(Cli.run("schema", document, "--format", "map").succeeded().out())
                .contains("/r/a,r,a,");
        assertThat(Cli.run("schema", document, "--format", "map", "--doctype")
                        .succeeded()
                        .out())
                .contains("/r/a,a,a,string");
    }

    private static List<String> column(Statement sql, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }
}
