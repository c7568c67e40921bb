package dev.espalier.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.Column;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowGroup;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The folders of {@code cases/} that come with an XSD or a DTD, and the corpus's lines that do. */
class GrammarCasesTest {
    private static final Path CASES = Path.of(System.getProperty("espalier.home"), "cases");

    private static FlattenedRows flatten(String name) {
        HierarchicalSchema schema =
                HierarchicalSchema.fromXsd(CASES.resolve(name + "/schema.xsd")).build();
        return Flattener.of(schema).flatten(CASES.resolve(name + "/input.xml"));
    }

    @Test
    void derivedTypesByXsiType() {
        FlattenedRows rows = flatten("derived-types-by-xsi-type");
        RowGroup units = rows.at("/fleet/unit");

        assertThat(units.values("tag")).containsExactly("U-1", "U-2");
        assertThat(units.values("_type")).containsExactly("Barge", "Wagon");
        assertThat(units.group().columns().stream()
                        .map(Column::name)
                        .filter(name -> name.startsWith("size"))
                        .map(units::values))
                .containsExactly(Arrays.asList(new BigDecimal("76.5"), null), Arrays.asList(null, "XL"));
        assertThat(rows.at("/fleet/unit/axle").childrenOf(units.row(1)).values("."))
                .containsExactly("front", "rear");
    }

    @Test
    void dtdCardinalityAndDefaults() {
        Path folder = CASES.resolve("dtd-cardinality-and-defaults");
        FlattenedRows rows = Flattener.of(
                        HierarchicalSchema.fromDtd(folder.resolve("schema.dtd")).build())
                .flatten(folder.resolve("input.xml"));
        RowGroup plants = rows.at("/catalogue/plant");

        assertThat(rows.at("/catalogue/plant/habitat").values(".")).containsExactly("meadow");
        assertThat(plants.values("title")).containsExactly("yarrow", "basil");
        assertThat(plants.values("alias")).containsExactly(null, null);
        assertThat(plants.values("hardy")).containsExactly("yes", "no");
        assertThat(plants.values("bed")).containsExactly(null, "B7");
        assertThat(plants.values("scheme")).containsExactly("garden-2", "garden-2");
    }

    @Test
    void recursiveSchema() {
        RowGroup assemblies = flatten("recursive-schema").group("assembly");
        Map<Long, String> labels =
                assemblies.stream().collect(Collectors.toMap(Row::id, row -> row.getString("label")));

        assertThat(assemblies.stream()
                        .map(row -> row.getString("label") + " in "
                                + labels.get(row.parentId().orElse(0))))
                .containsExactlyInAnyOrder(
                        "turbine in null",
                        "nacelle in turbine",
                        "gearbox in nacelle",
                        "stage in gearbox",
                        "carrier in stage",
                        "bearing in carrier",
                        "roller in bearing",
                        "tower in turbine");
    }

    @Test
    void schemaSplitAcrossFolders(@TempDir Path copy) throws IOException {
        RowGroup sites = flatten("schema-split-across-folders").at("/sites/site");

        assertThat(sites.values("code")).containsExactly("310", "320");
        assertThat(sites.values("area")).containsExactly(new BigDecimal("14.625"), new BigDecimal("0.875"));
        assertThat(sites.group().column("area").type()).hasToString("decimal(9,3)");

        Files.createDirectory(copy.resolve("parts"));
        for (String kept : List.of("schema.xsd", "parts/site.xsd")) {
            Files.copy(CASES.resolve("schema-split-across-folders").resolve(kept), copy.resolve(kept));
        }
        assertThatThrownBy(() ->
                        HierarchicalSchema.fromXsd(copy.resolve("schema.xsd")).build())
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("\"base/units.xsd\", which site.xsd wants, is missing");
    }

    @Test
    void wildcardPayload() {
        FlattenedRows rows = flatten("wildcard-payload");
        RowGroup messages = rows.at("/messages/message");

        assertThat(messages.values("state")).containsExactly("sent", "queued");
        assertThat(messages.row(0).getString("@*")).contains("v:channel=\"radio\"", "xmlns:v=\"urn:example:vendor\"");
        assertThat(rows.valuesAt("/messages/message/*").get(0))
                .isEqualTo("<v:extra xmlns:v=\"urn:example:vendor\"><v:state>frozen</v:state></v:extra>");
    }

    @Test
    void everyDocumentOfTheCorpusFlattensUnderDefaultLimits() throws IOException {
        Path corpus = Path.of(System.getProperty("espalier.corpus"));
        assumeTrue(Files.isDirectory(corpus), "the corpus is absent");
        Map<String, Integer> groups = new HashMap<>();
        for (String line : Files.readAllLines(corpus.resolve("cases.tsv"))) {
            String[] cells = line.split("\t", -1);
            if (!cells[1].equals("xsd") && !cells[1].equals("dtd")) {
                continue;
            }
            Path file = corpus.resolve(cells[2]);
            HierarchicalSchema schema = (cells[1].equals("xsd")
                            ? HierarchicalSchema.fromXsd(file)
                            : HierarchicalSchema.fromDtd(file))
                    .root(cells[3])
                    .build();
            List<Source> documents = new ArrayList<>();
            int slash = cells[4].lastIndexOf('/');
            try (var matches = Files.newDirectoryStream(
                    corpus.resolve(cells[4].substring(0, slash)), cells[4].substring(slash + 1))) {
                matches.forEach(document -> documents.add(Source.of(document)));
            }
            FlattenedRows rows = Flattener.of(schema).flatten(documents);

            assertThat(rows.at("/" + cells[3]).size()).as(cells[0]).isPositive().isEqualTo(documents.size());
            assertThat(rows.report().totalIgnored()).as(cells[0]).isZero();
            groups.put(cells[0], schema.counts().groups());
        }
        assertThat(groups.get("pain.001.001.03")).isLessThanOrEqualTo(24);
        assertThat(groups.get("ndc-flightprice")).isLessThanOrEqualTo(233);
    }
}
