package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JoinCommandTest {
    private static final String TARGET = "<shop><shelf id='1'/><shelf id='2'/></shop>";
    private static final String JOINED =
            "<shop><shelf id=\"1\"><item name=\"crème\"><note/></item></shelf><shelf id=\"2\"><item name=\"a,b\"/></shelf></shop>";

    @TempDir
    Path folder;

    private Cli join(byte[] rows, Object... options) throws IOException {
        Path target = Files.writeString(folder.resolve("target.xml"), TARGET);
        Path csv = Files.write(folder.resolve("rows.csv"), rows);
        Stream<Object> fixed = Stream.of(
                "join",
                "--target",
                target,
                "--rows",
                csv,
                "--at",
                "/shop/shelf[@id=$shelf]",
                "--out",
                "-",
                "--no-declaration",
                "--element",
                "item",
                "--attributes",
                "name",
                "--children",
                "note");
        return Cli.run(Stream.concat(fixed, Stream.of(options)).toArray());
    }

    private Cli join(String rows, Object... options) throws IOException {
        return join(rows.getBytes(UTF_8), options);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shelf,name,note\n1,crème,\"\"\n2,\"a,b\",",
                "\uFEFF\"shelf\",name,note\r\n1,crème,\"\"\r\n2,\"a,b\",\r\n",
                "shelf;name;note\r1;crème;\"\"\r2;a,b;\r",
                "sep=;\nshelf;name;note\n1;crème;\"\"\n2;a,b;\n",
                "Shelf \tNAME\tNote\n1\tcrème\t\"\"\n2\ta,b\t\n",
                "\n\n,,,,\n,shelf,name,note,\n,1,crème,\"\",\n\n,,,,\n,2,\"a,b\",,\n \n",
                "shelf, name, note\n1, crème, \"\"\n2, \"a,b\", \n"
            })
    void readsCsvAsPeopleSaveIt(String rows) throws IOException {
        assertThat(join(rows).succeeded().out()).isEqualTo(JOINED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            shelf,name,note/1,a,b/2,a,b,c     | rows.csv:3: Field 4 has a value
            shelf,name,note/1,a               | rows.csv:2: The row has 2 of the header
            shelf,name,note/1,a,"b/2,c,d/     | rows.csv:2: A quote is never closed
            shelf,name,note/1,a,b/1,"a"b,c    | rows.csv:3: There is text after a closing quote
            Stock list/shelf,name,note/1,a,b  | rows.csv:1: The header has no column "name". It has: Stock list
            shelf,name,note,name/1,a,b,c      | rows.csv:1: The header has the column "name" twice
            shelf,name,note/1,"a/b",c//9,a,b  | rows.csv:5: Row 2 has no parent
            /                                 | rows.csv: The file is empty
            """)
    void namesTheLineAndTheCause(String rows, String message) throws IOException {
        assertThat(join(rows.replace('/', '\n')).refusal()).contains(message);
    }

    @Test
    void quotesAroundEveryFieldChangeNothing() throws IOException {
        assertThat(join("\"shelf\",\"name\",\"note\"\n\"2\",\"a\",\"\"\n")
                        .succeeded()
                        .out())
                .isEqualTo(join("shelf,name,note\n2,a,\n").succeeded().out());
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16", "UTF-16LE"})
    void otherEncodingsMustBeNamed(String encoding) throws IOException {
        byte[] rows = "shelf,name,note\n1,crème,\"\"\n2,\"a,b\",\n".getBytes(encoding);

        assertThat(join(rows).refusal()).contains("rows.csv: ", "--csv-encoding");
        assertThat(join(rows, "--csv-encoding", encoding).succeeded().out()).isEqualTo(JOINED);
    }

    @Test
    void cellsMayBeAsLargeAsTheLimit() throws IOException {
        String rows = "shelf,name,note\n1,a,b\n1,a," + "x".repeat(20_000_000);

        assertThat(join(rows).succeeded().out().length()).isGreaterThan(20_000_000);
        assertThat(join(rows, "--max-value-size", 1_000).refusal()).contains("rows.csv:3: ", "--max-value-size");
    }

    @Test
    void rowsThatAreSetAsideGoToAFile() throws IOException {
        Path rejects = folder.resolve("rejects.csv");

        Cli run = join(
                "shelf,name,note\n9,a,\"\"\n,b,\n1,c,\n",
                "--orphans",
                "set-aside",
                "--null-keys",
                "set-aside",
                "--rejects",
                rejects,
                "--nulls",
                "empty");

        assertThat(run.succeeded().out())
                .isEqualTo("<shop><shelf id=\"1\"><item name=\"c\"><note/></item></shelf><shelf id=\"2\"/></shop>");
        assertThat(run.err()).contains("2 of 3 rows were set aside");
        assertThat(rejects).hasContent("shelf,name,note,_line,_reason\n9,a,\"\",2,orphan\n,b,,3,null_key");
    }

    @Test
    void joinsFragmentsByAPlaceholderInANamespace() throws IOException {
        Path bill = Cli.HOME.resolve("cases/build-keeps-namespaces");
        Path out = folder.resolve("out.xml");

        Cli.run(
                        "join",
                        "--target",
                        bill.resolve("target.xml"),
                        "--rows",
                        bill.resolve("fragments.csv"),
                        "--namespace",
                        "urn:example:bill",
                        "--at",
                        "/bill/section[@id=\"?\"]",
                        "--key",
                        "section",
                        "--fragment",
                        "fragment",
                        "--out",
                        out)
                .succeeded();

        assertThat(out).hasSameTextualContentAs(bill.resolve("expected.xml"));
    }

    @Test
    void schemaDecidesWhereRowsGo() {
        Path deliveries = Cli.HOME.resolve("cases/build-follows-schema-order");
        String target = "<deliveries><delivery><ref>D1</ref>%s<total>2</total></delivery></deliveries>";

        Cli run = Cli.withInput(
                target.formatted("").getBytes(UTF_8),
                "join",
                "--target",
                "-",
                "--rows",
                deliveries.resolve("parcels.csv"),
                "--at",
                "//delivery[ref=$ref]",
                "--element",
                "parcel",
                "--text",
                "parcel",
                "--schema",
                deliveries.resolve("schema.xsd"),
                "--out",
                "-");

        assertThat(run.succeeded().out()).endsWith(target.formatted("<parcel>box</parcel><parcel>tube</parcel>"));
    }

    @Test
    void variableThatTheShellHasEatenIsPointedOut() {
        assertThat(Cli.run(
                                "join",
                                "--target",
                                "t.xml",
                                "--rows",
                                "r.csv",
                                "--at",
                                "/a/b[@id=]",
                                "--element",
                                "c",
                                "--out",
                                "-")
                        .refusal())
                .contains("single quotes");
    }

    @Test
    void contradictoryOptionsAreBadUsage() throws IOException {
        assertThat(join("shelf\n", "--fragment", "shelf").status()).isEqualTo(2);
        assertThat(join("shelf\n", "--indent", -1).status()).isEqualTo(2);
    }
}
