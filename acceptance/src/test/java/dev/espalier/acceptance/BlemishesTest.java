package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.View;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The small faults of files as they are really written. */
class BlemishesTest {
    private static final Path CASES = Cli.HOME.resolve("cases");

    @TempDir
    Path folder;

    private String roundTrip(String input, Object... options) {
        Cli.run(Stream.concat(
                                Stream.of("flatten", CASES.resolve(input), "--out", folder, "--overwrite"),
                                Stream.of(options))
                        .toArray())
                .succeeded();
        return Cli.run("build", folder, "--out", "-", "--indent", 0).succeeded().out();
    }

    private static List<Object> texts(Source source) {
        return Flattener.of(View.rows("/r/a").column("c", "."))
                .flatten(source)
                .iterator()
                .next()
                .values("c");
    }

    @Test
    void blankLinesMayComeBeforeTheDeclaration() {
        assertThat(roundTrip("blank-line-before-declaration/in.xml")).contains(">Süd<", ">Nord<");
        assertThat(texts(Source.of(
                        " \r\n<?xml version='1.0' encoding='ISO-8859-1'?><r><a>é</a></r>".getBytes(ISO_8859_1))))
                .containsExactly("é");
        assertThat(texts(Source.ofString("\uFEFF\n<?xml version='1.0'?><r><a>é</a></r>")))
                .containsExactly("é");
        assertThatThrownBy(() -> texts(Source.ofString("\r\n\n<?xml version='1.0'?>\n<r><a></r>")))
                .hasMessageStartingWith("string:4:");
        assertThatThrownBy(() -> texts(Source.ofString("\n<?xml version='1.0'?>\n\n<other/>")))
                .hasMessageStartingWith("string:4:");
    }

    @Test
    void aCharacterMayBeWrittenAsTwoSurrogateReferences() {
        assertThat(roundTrip("emoji-as-surrogate-references/in.xml"))
                .contains("\"bye\"")
                .containsAnyOf("hi 😀", "hi &#x1f600;");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void nothingIsLostOrDoubledWhereverSuchAPairStands(int threads) {
        String pair = "<a>x &amp; y<![CDATA[&#55357;]]><!-- c -->z<b/>v<![CDATA[]]>w&#xD83D;&#xDE00;</a>";
        String plain = "<a>1</a>\n".repeat(20_000);
        Source source = Source.of(("<r>" + plain + pair + plain + "</r>").getBytes(UTF_8));

        List<Object> texts = Flattener.builder(View.rows("/r/a").column("c", "."))
                .threads(threads)
                .chunkBytes(10_000)
                .build()
                .flatten(source)
                .iterator()
                .next()
                .values("c");

        assertThat(texts).hasSize(40_001).element(20_000).isEqualTo("x & y&#55357;zvw😀");
    }

    @Test
    void suchPairsAreJoinedAcrossBuffersButNotInCdata() {
        String record =
                "<a>&#55357;&#56832;&#20013;&#xD83D;&#xDE00;<![CDATA[&#55357;&#56832;]]]><!-- <![CDATA[ -->.</a>";

        assertThat(texts(Source.ofString("<r>" + record.repeat(5_000) + "</r>")))
                .hasSize(5_000)
                .containsOnly("😀中😀&#55357;&#56832;].");
    }

    @Test
    void halfAPairIsStillAnErrorAndAStreamSaysWhyItCannotHaveAWholeOne() {
        byte[] pair = "<r><a>&#55357;&#56832;</a></r>".getBytes(UTF_8);

        assertThatThrownBy(() -> texts(Source.ofString("<r><a>&#55357;x</a></r>")))
                .isInstanceOf(SyntaxException.class)
                .hasMessageContaining("half of a character");
        assertThatThrownBy(() -> texts(Source.of(new ByteArrayInputStream(pair))))
                .hasMessageContaining("not from a stream");
    }

    @Test
    void aDtdSuppliesItsEntitiesToADocumentWithoutADoctype() throws IOException {
        Path dtd = CASES.resolve("html-entities-without-dtd/feed.dtd");
        Path in = dtd.resolveSibling("in.xml");
        Source stream = Source.of(new ByteArrayInputStream(Files.readAllBytes(in)));

        assertThat(Cli.run("check", in).refusal()).contains("eacute", "DTD");
        assertThat(roundTrip("html-entities-without-dtd/in.xml", "--schema", dtd))
                .contains("Café\u00A0noir", "Tea");
        assertThat(Flattener.of(HierarchicalSchema.fromDtd(dtd).build())
                        .flatten(stream)
                        .group("item")
                        .values("title"))
                .containsExactly("Café\u00A0noir", "Tea");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in.xml", "bom.xml"})
    void aWrongDeclarationIsRefusedUnlessTheEncodingIsGiven(String name) {
        String input = "declares-utf-16-but-is-utf-8/" + name;

        assertThat(Cli.run("check", CASES.resolve(input)).refusal())
                .contains("encoding that it declares", "--input-encoding");
        assertThat(roundTrip(input, "--input-encoding", "UTF-8")).contains(">Süd<", ">Nord<");
    }

    @Test
    void soIsAFileThatIsNotTheUtf8ThatItSays() throws IOException {
        Path in = Files.write(
                Files.createDirectory(folder.resolve("in")).resolve("in.xml"),
                "<?xml version='1.0' encoding='UTF-8'?><r><a>Süd</a></r>".getBytes(ISO_8859_1));

        assertThat(Cli.run("check", in).refusal()).contains("--input-encoding");
        assertThat(Cli.run("extract", in, "--row", "/r", "--column", "a=a", "--input-encoding", "windows-1252")
                        .succeeded()
                        .out())
                .contains("Süd");
    }

    @Test
    void aBrokenDoctypeIsPointedAt() {
        assertThat(Cli.run("check", CASES.resolve("broken-internal-dtd/in.xml")).refusal())
                .contains("in.xml:6:", "The DOCTYPE");
    }

    @Test
    void aWsdlMayReferToTheSchemaOfSchemas() {
        assertThat(roundTrip(
                        "wsdl-refers-to-xs-schema/in.xml",
                        "--schema",
                        CASES.resolve("wsdl-refers-to-xs-schema/svc.wsdl"),
                        "--validate"))
                .contains("<Count>2</Count>");
    }
}
