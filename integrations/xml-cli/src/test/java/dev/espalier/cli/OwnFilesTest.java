package dev.espalier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No command removes its input, or reads its output. */
class OwnFilesTest {
    private static final String ROWS = "r  1\nl  2\n";

    @TempDir
    Path in;

    @TempDir
    Path elsewhere;

    private Path document;
    private Path tables;

    @BeforeEach
    void write() throws IOException {
        document = Files.writeString(in.resolve("s.xml"), "<r><l n='1'/><l n='2'/></r>");
        tables = elsewhere.resolve("tables");
        Cli.run("flatten", document, "--out", tables).succeeded();
    }

    @Test
    void aFolderAndAFileInItGiveTheRowsOnce() {
        assertThat(Cli.run("check", in, document, in + "/*.xml").succeeded().out())
                .isEqualTo(ROWS);
        assertThat(Cli.run("check", in, "-", document).succeeded().out()).isEqualTo(ROWS);
    }

    @Test
    void buildKeepsItsTablesAndDoesNotAdviseOverwritingThem() throws IOException {
        Path link = Files.createSymbolicLink(elsewhere.resolve("link"), tables);

        for (Path out : new Path[] {tables, link, tables.resolve("l.csv"), link.resolve("espalier-schema.json")}) {
            assertThat(Cli.run("build", tables, "--out", out).refusal())
                    .contains("also uses")
                    .doesNotContain("--overwrite");
            Cli.run("build", tables, "--each", "--out", out, "--overwrite").refusal();
        }

        assertThat(Cli.run("build", tables, "--out", "-").succeeded().out()).contains("<l n=\"2\"/>");
    }

    @Test
    void buildKeepsTheTablesOfAMapping() throws IOException {
        Path rows = tables.resolve("l.csv");
        Path mapping = Files.writeString(elsewhere.resolve("r.map"), "");
        Path schema = tables.resolve("espalier-schema.json");

        for (Path out : new Path[] {rows, mapping, schema, tables}) {
            assertThat(Cli.run("build", "--schema", schema, "--map", mapping, "--rows", "l=" + rows, "--out", out)
                            .refusal())
                    .contains("also uses");
        }
    }

    @Test
    void flattenKeepsTheDocumentsThatBuildWrote() {
        Path built = elsewhere.resolve("built");
        Cli.run("build", tables, "--each", "--out", built).succeeded();

        assertThat(Cli.run("flatten", built, "--out", built).refusal()).doesNotContain("--overwrite");
        assertThat(Cli.run("flatten", elsewhere, "--out", built, "--overwrite").refusal())
                .contains("also uses");
        assertThat(built.resolve("s.xml")).exists();
    }

    @Test
    void flattenDoesNotReadItsEarlierOutput() {
        Path out = in.resolve("out");
        Cli.run("flatten", in, "--out", out, "--to", "jsonl").succeeded();

        assertThat(Cli.run("flatten", in, "--out", out, "--to", "jsonl", "--overwrite")
                        .succeeded()
                        .out())
                .isEqualTo(ROWS);
        assertThat(Cli.run("flatten", out.resolve("l.jsonl"), "--out", out, "--overwrite")
                        .refusal())
                .contains("also uses");
    }

    @Test
    void aSavedSchemaOrACatalogAmongTheDocumentsIsNoneOfThem() throws IOException {
        Path saved = in.resolve("saved.json");
        String first = Cli.run("schema", in, "--save", saved).succeeded().out();
        assertThat(Cli.run("schema", in, "--save", saved).succeeded().out()).isEqualTo(first);
        Path catalog = Files.writeString(
                in.resolve("catalog.xml"), "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'/>");

        assertThat(Cli.run("check", in, "--schema", saved, "--catalog", catalog)
                        .succeeded()
                        .out())
                .isEqualTo(ROWS);
    }
}
