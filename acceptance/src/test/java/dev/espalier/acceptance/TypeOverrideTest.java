package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.Source;
import dev.espalier.build.Fragment;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import dev.espalier.build.XmlComposer;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.RecordReader;
import dev.espalier.rows.RowGroup;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Types with sizes and patterns, and types from samples, give real values and build back as written. */
class TypeOverrideTest {
    private static final String XML = "<r><v n=\"1.200\"><day>31-01-2024</day><sum>1.234,50</sum></v>"
            + "<v n=\"7\"><day> 01-02-2024 </day><sum>1234,5</sum></v><v><day/><sum>-0,25</sum></v></r>";
    private static final List<String> TYPES =
            List.of("--type=//day=date(dd-MM-yyyy)", "--type=//sum=decimal(12,2; #.##0,00)", "--type=//@n=int(#.##0)");
    private static final String STRINGS = """
            <xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>
            <xs:element name='r'><xs:complexType><xs:sequence>
              <xs:element name='v' type='V' maxOccurs='unbounded'/></xs:sequence></xs:complexType></xs:element>
            <xs:complexType name='V'><xs:sequence>
              <xs:element name='price' type='xs:string'/><xs:element name='zip' type='xs:string'/>
              <xs:element name='day' type='xs:string'/><xs:element name='unseen' type='xs:string' minOccurs='0'/>
            </xs:sequence><xs:attribute name='n' type='xs:string'/>
            <xs:attribute name='size' type='xs:string' default='large'/></xs:complexType></xs:schema>""";

    @TempDir
    Path folder;

    record V(Integer n, LocalDate day, BigDecimal sum) {}

    private static HierarchicalSchema typed() {
        return HierarchicalSchema.fromSamples(List.of(Source.ofString(XML)))
                .type("//day", "date(dd-MM-yyyy)")
                .type("//sum", "decimal(12,2; #.##0,00)")
                .type("//@n", "int(#.##0)")
                .build();
    }

    private Cli run(Object... args) {
        return Cli.run(Stream.concat(Stream.of(args), TYPES.stream()).toArray());
    }

    private Path input() throws IOException {
        return Files.writeString(folder.resolve("in.xml"), XML);
    }

    @Test
    void localDatesBecomeDates() {
        Path in = Cli.HOME.resolve("cases/dates-in-a-local-format/in.xml");
        HierarchicalSchema.fromSamples(in)
                .type("/r/v/day", "date(dd-MM-yyyy)")
                .type("/r/v/at", "timestamp(yyyy-MM-dd HH:mm:ss)")
                .build()
                .save(folder.resolve("saved.json"));
        RowGroup rows = Flattener.of(HierarchicalSchema.load(folder.resolve("saved.json")))
                .flatten(in)
                .group("v");

        assertThat(rows.values("day")).containsExactly(LocalDate.of(2024, 1, 31), LocalDate.of(2024, 2, 1));
        assertThat(rows.values("at")).startsWith(LocalDateTime.of(2024, 1, 31, 8, 30));
        assertThat(rows.values("_shape")).containsOnlyNulls();
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "parquet"})
    void patternsBuildBackFromFiles(String format) throws IOException {
        run("flatten", input(), "--to", format, "--out", folder.resolve("rows")).succeeded();

        assertThat(Cli.run("build", folder.resolve("rows"), "--out", "-")
                        .succeeded()
                        .out())
                .contains(XML);
    }

    @Test
    void aDatabaseGetsTheSizesAndBuildsBack() throws IOException {
        String url = "jdbc:h2:" + folder.resolve("db");
        run("load", input(), "--db", url).succeeded();

        assertThat(run("schema", input(), "--format", "ddl").succeeded().out()).contains("NUMERIC(12,2)");
        assertThat(Cli.run("build", "--db", url, "--out", "-").succeeded().out())
                .contains(XML);
    }

    @Test
    void tablesHavePlainValuesAndAnEditIsWrittenInThePattern() throws IOException {
        run("flatten", input(), "--out", folder.resolve("rows")).succeeded();
        Path table = folder.resolve("rows/v.csv");
        assertThat(table).content().contains(",1200,2024-01-31,1234.50,");

        Files.writeString(table, Files.readString(table).replace("2024-02-01,1234.5", "2025-12-24,1.500"));

        assertThat(Cli.run("build", folder.resolve("rows"), "--out", "-")
                        .succeeded()
                        .out())
                .contains("<day>24-12-2025</day><sum>1,50</sum>");
    }

    @Test
    void aValueInAnotherFormIsBad() {
        assertThatThrownBy(() -> Flattener.of(typed()).flatten(Source.ofString("<r><v><day>2024-01-31</day></v></r>")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("needs a date in the format dd-MM-yyyy, found \"2024-01-31\"");
    }

    @Test
    void recordsMappingsAndTheComposerFollowTheSchemasPatterns() {
        V first = new V(1200, LocalDate.of(2024, 1, 31), new BigDecimal("1234.50"));
        String written = "<v n=\"1.200\"><day>31-01-2024</day><sum>1.234,50</sum></v>";
        HierarchyBuilder builder = HierarchyBuilder.of(typed());
        Mapping mapping = Mapping.parse("espalier-mapping 1\nat /r/v from t\n@n = n\nday = day\nsum = sum");

        assertThat(RecordReader.of(V.class, typed(), "/r/v").list(Source.ofString(XML)))
                .startsWith(first);
        assertThat(builder.fromRecords("/r/v", List.of(first)).asString()).contains(written);
        assertThat(builder.from(mapping, Map.of("t", List.of(first))).asString())
                .contains(written);
        assertThat(XmlComposer.root("r")
                        .schema(typed())
                        .join(
                                "/r",
                                List.of(first),
                                Fragment.element("v")
                                        .attribute("n")
                                        .child("day")
                                        .child("sum"))
                        .asString())
                .contains(written);
    }

    @Test
    void aViewTakesAPatternAndPredicatesCompareByValue() throws IOException {
        assertThat(Cli.run("extract", input(), "--row", "/r/v[1]", "--column", "d=day", "--as", "d=date(dd-MM-yyyy)")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("d", "2024-01-31");
        typed().save(folder.resolve("saved.json"));
        assertThat(Cli.run(
                                "extract",
                                input(),
                                "--schema",
                                folder.resolve("saved.json"),
                                "--row",
                                "/r/v[day > '2024-01-31'][sum > 1000]",
                                "--column",
                                "n=@n")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("n", "7");
    }

    @Test
    void jsonStringsComeBackAsStrings() throws IOException {
        String json = "{\"day\":\"31-01-2024\",\"sum\":\"1.234,50\",\"id\":\"007\"}";
        Cli.run(
                        "flatten",
                        Files.writeString(folder.resolve("in.json"), json),
                        TYPES.get(0),
                        TYPES.get(1),
                        "--type=//id=long",
                        "--out",
                        folder.resolve("rows"))
                .succeeded();

        assertThat(Cli.run("build", folder.resolve("rows"), "--out", "-")
                        .succeeded()
                        .out()
                        .strip())
                .isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            money            | A type is one of
            decimal(2,5)     | Sizes are written as in
            date(DD-MM-YYYY) | yyyy for the year
            date(HH:mm)      | but a time
            boolean(0)       | does not tell
            """)
    void aTypeThatCannotWorkIsBadUsage(String type, String advice) throws IOException {
        Cli refused = Cli.run("schema", input(), "--type", "//day=" + type);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(advice);
    }

    @Test
    void samplesTypeWhatAnXsdCallsString() throws IOException {
        String xml = "<r><v n=\"1\" size=\"3\"><price>2</price><zip>1234</zip><day>2024-01-31</day></v>"
                + "<v size=\"4\"><price>7.50</price><zip>01234</zip><day/></v></r>";
        Path in = Files.writeString(folder.resolve("in.xml"), xml);
        Path xsd = Files.writeString(folder.resolve("s.xsd"), STRINGS);
        Cli.run("flatten", in, "--schema", xsd, "--infer-types", "--to", "parquet", "--out", folder.resolve("rows"))
                .succeeded();
        HierarchicalSchema.fromXsd(SchemaFiles.of(xsd))
                .documents(List.of(Source.of(in)))
                .inferTypes()
                .build()
                .save(folder.resolve("saved.json"));

        assertThat(HierarchicalSchema.load(folder.resolve("saved.json")).toBuilder()
                        .build()
                        .group("v")
                        .columns())
                .filteredOn(column -> !column.isGenerated())
                .map(column -> column.name() + " " + column.type())
                .containsExactly("n long", "size string", "price decimal", "zip string", "day date", "unseen string");
        assertThat(Cli.run("build", folder.resolve("rows"), "--out", "-")
                        .succeeded()
                        .out())
                .contains(xml);
    }

    @Test
    void laterDocumentsOnlyWidenInferredTypes() {
        String xml = "<r><v><price>%s</price><zip>%s</zip><day>2024-01-31</day>%s</v></r>";
        HierarchicalSchema first = HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString(STRINGS)))
                .documents(List.of(Source.ofString(xml.formatted(1, 2, ""))))
                .inferTypes()
                .build();

        HierarchicalSchema next = first.extendTo(
                        List.of(Source.ofString(xml.formatted("1.5", "007", "<unseen>3</unseen>"))))
                .schema();

        assertThat(List.of("price", "zip", "day", "unseen"))
                .map(name -> next.columnAt("/r/v/" + name).type().toString())
                .containsExactly("decimal", "string", "date", "string");
    }
}
