package dev.espalier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseCommandsTest {
    private static final Path ORDERS = Cli.HOME.resolve("examples/orders.xml");
    private static final Path XSD = Cli.HOME.resolve("examples/orders.xsd");

    @TempDir
    Path folder;

    private String h2() {
        return "jdbc:h2:" + folder.resolve("db");
    }

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }

    private String built() throws IOException {
        Cli.run("build", "--db", h2(), "--wrapper", "all", "--out", folder.resolve("built.xml"))
                .succeeded();
        return Files.readString(folder.resolve("built.xml")).replaceAll("<\\?.*\\?>|\\n *|</?all>", "");
    }

    @Test
    void sqlPrintsCsv() {
        String query = "select o.id, sum(qty * price) total, min(o._id) _id, min(l._id) _id from \"order\" o"
                + " join line l on l._parent_id = o._id group by o.id order by 1";
        assertThat(Cli.run("sql", ORDERS, "--schema", XSD, "--query", query)
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("id,total,_id,_id_2", "1001,198,2,3", "1002,35.7,5,6");
        assertThat(Cli.run("sql", ORDERS, "--query", "select item from line where qty > 9")
                        .succeeded()
                        .out()
                        .lines())
                .containsExactly("item");
        assertThat(Cli.run("sql", ORDERS, "--query", "select * from order").refusal())
                .contains("double quotes");
    }

    @Test
    void loadingAgainSaysWhatItSkipsAndAnInferredSchemaGrows() throws IOException {
        String first = "<r><a>1</a><b>x</b></r>";
        String reordered = "<r><b>y</b><a>2</a></r>";
        String wider = "<r><a>3</a><b>z</b><c>2027-01-02</c></r>";
        Path a = file("a.xml", first);
        Cli.run("load", a, "--db", h2()).succeeded();
        assertThat(Cli.run("load", a, file("c.xml", wider), "--db", h2())
                        .succeeded()
                        .err())
                .contains("already loaded: " + a);
        Cli.run(
                        "load",
                        file("b.xml", reordered),
                        file("b2.xml", reordered),
                        file("b3.xml", reordered),
                        file("b4.xml", reordered),
                        "--db",
                        h2())
                .succeeded();
        assertThat(built()).isEqualTo(first + wider + reordered.repeat(4));
        Path text = file("d.xml", "<r><a>text</a></r>");
        assertThat(Cli.run("load", text, "--db", h2(), "--evolve", "safe").refusal())
                .contains("d.xml", "Column r.a changes from long to string", "--evolve all");
        assertThat(Cli.run("load", text, "--db", h2(), "--dry-run").succeeded().out())
                .contains("-- Column r.a changes from long to string", "ALTER TABLE \"r\" ALTER COLUMN \"a\"");
        assertThat(Cli.run("load", text, "--db", h2()).succeeded().err()).contains("Changed: Column r.a");
        Cli.run("unload", text, "--db", h2()).succeeded();

        file("a.xml", "<r><a>9</a></r>");
        assertThat(Cli.run("load", a, "--db", h2()).refusal()).contains("--changed replace");
        Cli.run("load", a, "--db", h2(), "--changed", "replace").succeeded();
        Cli.run("unload", folder.resolve("c.xml"), "--db", h2()).succeeded();
        assertThat(built()).isEqualTo(reordered.repeat(4) + "<r><a>9</a></r>");
    }

    @Test
    void theSameShapingCanBeGivenAgain() throws IOException {
        for (String id : List.of("1", "2")) {
            Path file = file(id + ".xml", "<r><a>" + id + "</a><b>x</b></r>");
            Cli.run("load", file, "--db", h2(), "--exclude", "/r/b", "--rename", "/r/a=n")
                    .succeeded();
        }
        assertThat(built()).isEqualTo("<r><a>1</a></r><r><a>2</a></r>");
    }

    @Test
    void aViewLoadsAsATableAndQueriesFeedAMapping() throws IOException {
        Cli.run(
                        "load",
                        ORDERS,
                        "--db",
                        h2(),
                        "--table",
                        "items",
                        "--row",
                        "/orders/order/line",
                        "--column",
                        "item=item")
                .succeeded();
        assertThat(Cli.run("load", ORDERS, "--db", h2(), "--row", "/orders", "--column", "x=@shop", "--first", "y")
                        .status())
                .isEqualTo(2);
        Path xsd = file("list.xsd", """
                <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="list"><xs:complexType><xs:sequence>
                  <xs:element name="entry" type="xs:string" maxOccurs="9"/>
                </xs:sequence></xs:complexType></xs:element></xs:schema>
                """);
        Path out = folder.resolve("list.xml");
        Cli.run(
                        "build",
                        "--db",
                        h2(),
                        "--schema",
                        xsd,
                        "--map",
                        file("list.map", "espalier-mapping 1\nat /list/entry from items\n. = item\n"),
                        "--rows",
                        "items=SELECT \"item\" FROM \"items\" WHERE \"item\" LIKE 'F%'",
                        "--out",
                        out)
                .succeeded();
        assertThat(out).content().contains("<entry>Film, 36 exposures</entry>").doesNotContain("Lens");
    }

    @Test
    void noErrorShowsAPassword() {
        String url = "jdbc:h2:relative;PASSWORD=hush";
        assertThat(Cli.run("load", ORDERS, "--db", url).refusal()).doesNotContain("hush");
        assertThat(Cli.run("unload", "a.xml", url).err())
                .contains("PASSWORD=***")
                .doesNotContain("hush");
        assertThat(Cli.run("load", ORDERS).status()).isEqualTo(2);
        assertThat(Cli.run("build", "--db", h2(), "--out", folder.resolve("x.xml"))
                        .refusal())
                .contains("Nothing was loaded");
    }

    @Test
    void laterLoadsUseTheXsdThatTheDatabaseKeeps() throws IOException {
        Cli.run("load", ORDERS, "--schema", XSD, "--db", h2()).succeeded();
        Path next = file("next.xml", Files.readString(ORDERS).replace("1001", "2001"));

        Cli.run("load", next, "--db", h2()).succeeded();

        assertThat(built()).contains("1001", "2001");
    }

    @Test
    void aLongListOfDifferencesIsCutShort() throws IOException {
        String attributes =
                IntStream.range(0, 50).mapToObj(i -> " a" + i + "='1'").collect(Collectors.joining());
        Cli.run("load", file("a.xml", "<r" + attributes + "/>"), "--db", h2()).succeeded();

        String refusal = Cli.run(
                        "load",
                        file("b.xml", "<r" + attributes.replace("'1'", "'x'") + "/>"),
                        "--evolve",
                        "safe",
                        "--db",
                        h2())
                .refusal();

        assertThat(refusal).contains("and 38 more").hasLineCount(15);
    }
}
