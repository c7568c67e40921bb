package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.SchemaException;
import dev.espalier.ValidationException;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import dev.espalier.build.RejectedDocument;
import dev.espalier.files.TableFile;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Invalid documents are set aside with their faults, and the others are built. */
class RejectedDocumentsTest {
    @TempDir
    Path folder;

    private Path xsd;
    private Path mapping;
    private Path table;
    private Path out;
    private Path rejects;

    @BeforeEach
    void writeInputs() throws IOException {
        xsd = Files.writeString(folder.resolve("bill.xsd"), """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
                  <xs:element name="bill"><xs:complexType><xs:sequence>
                    <xs:element name="due" type="xs:date" minOccurs="0"/>
                    <xs:element name="line" maxOccurs="unbounded"><xs:complexType><xs:sequence>
                      <xs:element name="item"><xs:simpleType><xs:restriction base="xs:string">
                        <xs:maxLength value="5"/>
                      </xs:restriction></xs:simpleType></xs:element>
                      <xs:element name="price" type="xs:decimal" minOccurs="0"/>
                    </xs:sequence><xs:attribute name="note"/></xs:complexType></xs:element>
                  </xs:sequence></xs:complexType></xs:element>
                </xs:schema>
                """);
        mapping = Files.writeString(folder.resolve("bill.map"), """
                espalier-mapping 2
                at /bill from lines by bill
                    file name bill
                    due = due
                at /bill/line from lines
                    item = item
                    price = price
                    @note = note
                """);
        table = Files.writeString(folder.resolve("lines.csv"), """
                bill,due,item,price,note
                a,,saw,1,
                b,,hammers,2,
                c,,nail,3,
                b,,awl,two,bell\007
                d,,file,4,
                d,soon,,5,
                """);
        out = Files.createDirectory(folder.resolve("out"));
        rejects = folder.resolve("rejects.csv");
    }

    private Documents documents(UnaryOperator<HierarchyBuilder.Builder> options) {
        return options.apply(
                        HierarchyBuilder.builder(HierarchicalSchema.fromXsd(xsd).build())
                                .validate(true))
                .build()
                .from(Mapping.load(mapping), Map.of("lines", TableFile.of(table)));
    }

    private List<RejectedDocument> writeValid(UnaryOperator<HierarchyBuilder.Builder> options) {
        return documents(options).writeEachValid(document -> out.resolve(document.fileName()));
    }

    private List<String> written() throws IOException {
        try (Stream<Path> files = Files.list(out)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".xml"))
                    .sorted()
                    .toList();
        }
    }

    private Cli command(Object... more) {
        return Cli.run(Stream.concat(
                        Stream.of("build", "--schema", xsd, "--map", mapping, "--rows", "lines=" + table),
                        Stream.of(more))
                .toArray());
    }

    @Test
    void eachFaultGoesWithTheDocumentOfItsRow() throws IOException {
        List<RejectedDocument> rejected = writeValid(builder -> builder);

        assertThat(written()).containsExactly("a.xml", "c.xml");
        assertThat(Xmllint.faultLines(xsd, out.resolve("c.xml"))).isEmpty();
        assertThat(rejected.stream()
                        .flatMap(document -> document.faults().stream()
                                .map(fault -> document.number() + " " + document.fileName() + " " + fault.location()
                                        + " " + fault.location().path())))
                .containsExactly(
                        "2 b.xml Row 2 of \"lines\", column \"item\" /bill/line/item",
                        "2 b.xml Row 4 of \"lines\", column \"price\" /bill/line/price",
                        "2 b.xml Row 4 of \"lines\", column \"note\" /bill/line/@note",
                        "4 d.xml Row 6 of \"lines\", column \"due\" /bill/due",
                        "4 d.xml Row 6 of \"lines\", column \"item\" /bill/line/item");
    }

    @Test
    void theBuildStopsOnceAllDocumentsTogetherHaveTooManyFaults() {
        assertThat(writeValid(builder -> builder.maxFaults(5))).hasSize(2);
        for (int most = 1; most < 5; most++) {
            int limit = most;
            assertThatThrownBy(() -> writeValid(builder -> builder.maxFaults(limit)))
                    .isInstanceOfSatisfying(ValidationException.class, invalid -> {
                        assertThat(invalid.faults()).hasSize(limit);
                        assertThat(invalid.isComplete()).isFalse();
                    });
        }
    }

    @Test
    void onlyValidationRejects() {
        assertThatThrownBy(() -> writeValid(builder -> builder.validate(false))).isInstanceOf(SchemaException.class);
        assertThat(command("--out", out, "--rejects", rejects, "--no-validate").status())
                .isEqualTo(2);
    }

    @Test
    void theCommandWritesTheValidDocumentsAndListsTheFaultsOfTheOthers() throws IOException {
        assertThat(command("--out", out, "--rejects", rejects).succeeded().err())
                .contains("2 documents were not valid");

        assertThat(written()).containsExactly("a.xml", "c.xml");
        assertThat(TableFile.of(rejects))
                .extracting(row -> row.get("document"))
                .containsExactly("b.xml", "b.xml", "b.xml", "d.xml", "d.xml");
        assertThat(TableFile.of(rejects).iterator().next())
                .containsEntry("source", "Row 2 of \"lines\", column \"item\"")
                .containsEntry("path", "/bill/line/item")
                .hasEntrySatisfying("reason", reason -> assertThat(reason).contains("hammers"));
    }

    @Test
    void aSingleInvalidDocumentFailsAndStillListsItsFaults() {
        Path file = out.resolve("all.xml");

        assertThat(command("--out", file, "--wrapper", "bills", "--rejects", rejects)
                        .refusal())
                .contains("hammers");
        assertThat(file).doesNotExist();
        assertThat(TableFile.of(rejects)).hasSize(3);
    }

    @Test
    void theRejectsNeverReplaceAnInput() {
        assertThat(command("--out", out, "--rejects", table).refusal()).contains("would overwrite");
    }
}
