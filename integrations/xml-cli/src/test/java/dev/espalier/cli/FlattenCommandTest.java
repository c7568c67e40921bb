package dev.espalier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FlattenCommandTest {
    private static final Path ORDERS = Cli.HOME.resolve("examples/orders.xml");
    private static final Path XSD = Cli.HOME.resolve("examples/orders.xsd");

    @TempDir
    Path folder;

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }

    private Path out() {
        return folder.resolve("out");
    }

    private Map<String, String> written() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.list(out())) {
            for (Path path : paths.toList()) {
                files.put(path.getFileName().toString(), Files.readString(path));
            }
        }
        return files;
    }

    @Test
    void writesACsvFileForEachGroupWithRowsAndTheSchema() throws IOException {
        Cli result = Cli.run("flatten", ORDERS, "--schema", XSD, "--out", out()).succeeded();

        assertThat(result.out()).isEqualTo("orders  1\norder   2\nline    3\n");
        assertThat(written())
                .containsOnlyKeys("orders.csv", "order.csv", "line.csv", "espalier-schema.json", ".espalier-files");
        assertThat(written().get("line.csv")).isEqualTo("""
                _id,_parent_id,_order,qty,item,price,price_currency,_shape\r
                3,2,1,2,"Lens cap, 49 mm",4.50,EUR,\r
                4,2,2,1,"Tele lens, 135 mm",189.00,EUR,\r
                6,5,1,3,"Film, 36 exposures",11.90,EUR,\r
                """);
        assertThat(Cli.run("check", ORDERS, "--schema", out().resolve("espalier-schema.json"))
                        .succeeded()
                        .out())
                .isEqualTo(result.out());
    }

    @Test
    void nullAndEmptyAndQuotesStayApart() throws IOException {
        Cli.run("flatten", file("in.xml", "<r><v><a/></v><v><a>say \"é🌊\",&#13;\n</a></v><v/></r>"), "--out", out())
                .succeeded();

        assertThat(written().get("v.csv"))
                .isEqualTo(
                        "_id,_parent_id,_order,a,_shape\r\n2,1,1,\"\",\r\n3,1,2,\"say \"\"é🌊\"\",\r\n\",\r\n4,1,3,,\r\n");
    }

    @Test
    void readsStandardInputWithOrWithoutASchema() throws IOException {
        byte[] orders = Files.readAllBytes(ORDERS);

        assertThat(List.of(
                        Cli.withInput(orders, "check", "-"),
                        Cli.withInput(orders, "check", "-", "--schema", XSD),
                        Cli.withInput(orders, "check", "-", "--schema", XSD, "--root", "orders")))
                .allSatisfy(result -> assertThat(result.succeeded().out()).contains("line    3"));
    }

    @Test
    void emptyFilesAreCounted() throws IOException {
        Path empty = file("empty.xml", " \n");

        assertThat(Cli.run("check", empty, ORDERS).succeeded().err())
                .startsWith("2 files, 1 empty, 6 rows in 3 groups");
        assertThat(Cli.run("flatten", empty, "--out", out()).succeeded().err()).startsWith("1 file, 1 empty, 0 rows");
    }

    @Test
    void aSkippedFileLeavesNoRowsInAnyFile() throws IOException {
        file("a.xml", "<html><body>502</body></html>");
        file("b.xml", "<r><v>1</v><v>2</v></r>");
        file("c.xml", "<r>" + "<v>9</v>".repeat(5_000) + "<w>1</w><w>2");
        file("d.xml", "<r><v>3</v></r>");

        Cli result = Cli.run("flatten", folder + "/*.xml", "--bad-files", "reject", "--out", out())
                .succeeded();

        assertThat(result.err()).startsWith("4 files, 2 skipped, 5 rows in 2 groups, 2 rejects");
        assertThat(written().get("v.csv").lines().map(line -> line.split(",", -1)[3]))
                .containsExactly("v", "1", "2", "3");
        assertThat(written().get("_rejects.csv")).contains("a.xml", "HTML page", "c.xml");
    }

    @Test
    void aFailedRunLeavesNothingAndKeepsEarlierOutput() throws IOException {
        Path cut = file("cut.xml", Files.readString(ORDERS).substring(0, 700));

        assertThat(Cli.run("flatten", ORDERS, cut, "--schema", XSD, "--out", out())
                        .refusal())
                .contains("cut.xml:", "truncated");
        assertThat(out()).doesNotExist();

        Cli.run("flatten", ORDERS, "--out", out()).succeeded();
        Map<String, String> earlier = written();
        Cli.run("flatten", ORDERS, cut, "--schema", XSD, "--out", out(), "--overwrite")
                .refusal();
        assertThat(written()).isEqualTo(earlier);
    }

    @Test
    void overwritingMustBeAskedForAndRemovesOnlyOurFiles() throws IOException {
        Cli.run("flatten", ORDERS, "--out", out()).succeeded();
        file("out/mine.csv", "mine");
        Files.writeString(out().resolve(".espalier-files"), "../in.xml\n", StandardOpenOption.APPEND);
        Path other = file("in.xml", "<r/>");

        assertThat(Cli.run("flatten", other, "--out", out()).refusal()).contains("--overwrite");
        Cli.run("flatten", other, "--out", out(), "--overwrite").succeeded();

        assertThat(written()).containsOnlyKeys("r.csv", "mine.csv", "espalier-schema.json", ".espalier-files");
        assertThat(Cli.run("flatten", file("m.xml", "<mine/>"), "--out", out(), "--overwrite")
                        .refusal())
                .contains("mine.csv is in the way");
        assertThat(written()).containsEntry("mine.csv", "mine");
        assertThat(other).exists();
    }

    @Test
    void namesFromDocumentsStayInsideTheFolder() throws IOException {
        Cli.run(
                        "flatten",
                        file("in.json", "{\"../../up\": [1], \"/abs\": [2], \"con\": [3], \"..\": [4]}"),
                        "--out",
                        out())
                .succeeded();

        assertThat(written().keySet())
                .containsExactly(
                        ".espalier-files",
                        "abs.csv",
                        "espalier-schema.json",
                        "field.csv",
                        "root.csv",
                        "root_con.csv",
                        "up.csv");
    }

    @Test
    void aClosedPipeIsAnError() {
        StringWriter err = new StringWriter();
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("Broken pipe");
            }
        };

        assertThat(Main.run(InputStream.nullInputStream(), closed, new PrintWriter(err), "check", ORDERS.toString()))
                .isOne();
        assertThat(err.toString()).contains("Cannot write standard output: Broken pipe");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "flaten",
                "flatten in.xml",
                "check",
                "check in.xml --threads 0",
                "check in.xml --max-depth x",
                "check in.xml --layout flat"
            })
    void badUsageIsStatusTwo(String line) {
        Cli result = Cli.run(
                Stream.of(line.split(" ")).filter(word -> !word.isEmpty()).toArray());

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("--help");
    }

    @Test
    void badInputIsStatusOne() {
        assertThat(Cli.run("check", folder + "/*.xml").refusal()).contains("No document matches");
        assertThat(Cli.run("check", ORDERS, "--schema", "missing.xsd").refusal())
                .contains("missing.xsd");
        assertThat(Cli.run("check", ORDERS, "--max-groups", 2).refusal()).contains("3 groups, where the limit is 2");
    }
}
