package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreCommandTest {
    private static final Path LOTS = Cli.HOME.resolve("cases/data-outgrows-the-sample");
    private static final String XSD = """
            <xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>\r
              <xs:element name='order' type='xs:int'/><xs:element name='invoice' type='xs:date'/>
            </xs:schema>""";

    @TempDir
    Path folder;

    @Test
    void aSchemaFromSamplesGoesThroughItsWholeLife() {
        assertThat(store(
                                "create",
                                "lots",
                                LOTS.resolve("sample.xml"),
                                "--folder",
                                "yard/in",
                                "--description",
                                "Two\nlines")
                        .succeeded()
                        .out())
                .isEqualTo("lots\tyard/in\txml-samples\tlots\t1\t\tTwo lines\n");
        store("attach", "lots", "nightly").succeeded();
        assertThat(store("delete", "lots").refusal()).contains("attached to nightly");
        assertThat(store("edit", "lots", "--all-text").refusal()).contains("attached to nightly");
        assertThat(store("update", "lots", LOTS.resolve("input.xml")).refusal()).contains("Element grade now repeats");
        assertThat(store("update", "lots", LOTS.resolve("input.xml"), "--dry-run")
                        .succeeded()
                        .out())
                .contains("BREAKING: Column lot.weight changes from long to string");

        store("detach", "lots", "nightly").succeeded();
        assertThat(store("update", "lots", LOTS.resolve("input.xml"))
                        .succeeded()
                        .out())
                .contains("lot.hazard is added");
        store("describe", "lots", "--description", "All lots").succeeded();
        assertThat(store("list", "--folder", "yard").out())
                .isEqualTo("lots\tyard/in\txml-samples\tlots\t2\t\tAll lots\n");
        assertThat(store("list", "--folder", "ya").out()).isEmpty();

        store("show", "lots", "--save", folder.resolve("lots.json")).succeeded();
        Cli.run("check", LOTS.resolve("input.xml"), "--schema", folder.resolve("lots.json"))
                .succeeded();
        store("download", "lots", "--out", folder.resolve("out")).succeeded();
        assertThat(folder.resolve("out/sample.xml")).hasSameBinaryContentAs(LOTS.resolve("sample.xml"));
        assertThat(folder.resolve("out/input.xml")).hasSameBinaryContentAs(LOTS.resolve("input.xml"));

        store("delete", "lots").succeeded();
        assertThat(store("list").succeeded().out()).isEmpty();
    }

    @Test
    void aSchemaFromAnXsdOutlivesItsFile() throws IOException {
        Path xsd = Files.writeString(folder.resolve("shop.xsd"), XSD);
        store("create", "shop", xsd, "--root", "order").succeeded();
        Files.writeString(xsd, XSD.replace("xs:date", "xs:dateTime"));

        assertThat(store("edit", "shop", "--root", "invoice").succeeded().out())
                .isEqualTo("shop\t\txsd\tinvoice\t2\t\t\n");
        store("download", "shop", "--out", folder.resolve("out")).succeeded();
        assertThat(folder.resolve("out/shop.xsd")).hasBinaryContent(XSD.getBytes(UTF_8));
        assertThat(store("update", "shop", xsd).succeeded().out())
                .isEqualTo("BREAKING: Column invoice.invoice changes from date to timestamp (/invoice)\n");
        assertThat(store("update", "shop", LOTS.resolve("input.xml")).refusal()).contains("made from an XSD");
        assertThat(store("edit", "shop", LOTS.resolve("input.xml")).succeeded().out())
                .contains("xml-samples\tlots\t4");
    }

    @Test
    void aMistypedStoreIsNotCreated() {
        assertThat(store("list").refusal()).contains("There is no store at");
        assertThat(store("attach", "lots", "nightly").refusal()).contains("has no schema \"lots\"");
        assertThat(folder).isEmptyDirectory();
        assertThat(Cli.run("store").status()).isEqualTo(2);
    }

    private Cli store(String action, Object... arguments) {
        return Cli.run(Stream.concat(Stream.of("store", action, folder.resolve("store")), Stream.of(arguments))
                .toArray());
    }

    @Test
    void showingDoesNotSaveOverAnotherKindOfFile(@TempDir Path scratch) throws IOException {
        Path sample = Files.writeString(scratch.resolve("sample.xml"), "<r a='1'/>");
        Cli.run("store", "create", scratch.resolve("store"), "r", sample).succeeded();

        assertThat(Cli.run("store", "show", scratch.resolve("store"), "r", "--save", sample)
                        .refusal())
                .contains("is no saved schema");
        assertThat(sample).hasContent("<r a='1'/>");
    }
}
