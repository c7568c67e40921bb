package dev.espalier.parse;

import static dev.espalier.parse.Documents.bytes;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.rows.RowGroups;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the tokenizers alone would not agree with the specifications of XML and UTF-8. */
class XmlConformanceTest {
    private static final FlattenerBuilder BUILDER = Flattener.builder(
                    Documents.inferred("<r a='x'><v>x</v><v>x</v></r>"))
            .unknownContent(OnProblem.IGNORE);
    private static final Flattener FLATTENER = BUILDER.build();

    /** The first makes Aalto read, the second Woodstox. */
    private static final List<String> PROLOGS = List.of("", "<!DOCTYPE r [<!ELEMENT r ANY>]>");

    private static final List<String> PLACES = List.of(
            "<v>a%s</v>",
            "<skipped>%s</skipped>",
            "<v b='%s'/>",
            "<v xmlns:p='urn:%s'/>",
            "<v><![CDATA[%s]]></v>",
            "<!--%s-->",
            "<?pi %s?>",
            "<v%s/>");

    /** Puts raw bytes in place of {@code %s}. */
    private static Source withBytes(String template, String hex) {
        return Source.of(template.replace("%s", new String(HexFormat.of().parseHex(hex), ISO_8859_1))
                .getBytes(ISO_8859_1));
    }

    @ParameterizedTest
    @CsvSource({
        "C0BC, not valid UTF-8",
        "C181, not valid UTF-8",
        "E080BC, not valid UTF-8",
        "E09FBF, not valid UTF-8",
        "F08080BC, not valid UTF-8",
        "F08FBFBF, not valid UTF-8",
        "F4908080, not valid UTF-8",
        "F5808080, not valid UTF-8",
        "F7BFBFBF, not valid UTF-8",
        "EDA080, not valid UTF-8",
        "EDA0BDEDB880, not valid UTF-8",
        "EFBFBE, not allowed in XML",
        "EFBFBF, not allowed in XML"
    })
    void forbiddenBytesAreRefusedWhereverTheyStand(String hex, String cause) {
        for (String prolog : PROLOGS) {
            for (String place : PLACES) {
                assertThatThrownBy(() -> FLATTENER.flatten(withBytes(prolog + "<r>\n" + place + "\n</r>", hex)))
                        .as(prolog + place)
                        .isInstanceOf(SyntaxException.class)
                        .hasMessageStartingWith("bytes:2:")
                        .hasMessageContaining(cause);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"C0BC", "E080BC", "F4908080", "EFBFBF"})
    void alsoAcrossTheEndOfABuffer(String hex) {
        for (int padding = 3_950; padding < 4_110; padding++) {
            Source document = withBytes("<r><v xmlns:p='" + "x".repeat(padding) + "%s'/></r>", hex);
            Source inText = withBytes("<r><v>" + "x".repeat(padding + 4_000) + "%s</v></r>", hex);

            assertThatThrownBy(() -> FLATTENER.flatten(document)).isInstanceOf(SyntaxException.class);
            assertThatThrownBy(() -> FLATTENER.flatten(inText)).isInstanceOf(SyntaxException.class);
        }
    }

    @Test
    void alsoInAStretchThatAnotherThreadReads() {
        String records = "<v>some text</v>\n".repeat(200_000);
        Source document = withBytes("<r>" + records + "<v>%s</v>" + records + "</r>", "C0BC");
        Flattener threaded = Flattener.builder(Documents.inferred("<r><v>x</v><v>x</v></r>"))
                .threads(4)
                .build();

        assertThatThrownBy(() -> threaded.flatten(document, batch -> {}))
                .hasMessageStartingWith("bytes:200001:")
                .hasMessageContaining("not valid UTF-8");
    }

    @Test
    void everyLegalCharacterIsRead() {
        int[] legal = IntStream.rangeClosed(0x7F, Character.MAX_CODE_POINT)
                .filter(c -> c < 0xD800 || (c >= 0xE000 && c < 0xFFFE) || c > 0xFFFF)
                .toArray();
        String text = new String(legal, 0, legal.length);

        for (String prolog : PROLOGS) {
            assertThat(FLATTENER
                            .flatten(bytes(prolog + "<r><v>" + text + "</v></r>"))
                            .valuesAt("/r/v")
                            .equals(List.of(text)))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uFFFF", "\uFFFE", "&#xFFFF;", "&#xFFFE;", "&#x110000;", "&#xD800;"})
    void noEncodingLetsInWhatIsNoCharacter(String text) {
        String document = "<r><v>" + text + "</v></r>";
        for (Source source :
                List.of(Source.of(document.getBytes(UTF_16)), bytes(document), Source.ofString(document))) {
            assertThatThrownBy(() -> FLATTENER.flatten(source)).isInstanceOf(SyntaxException.class);
        }
    }

    @Test
    void xml11HasMoreLineEnds() {
        String body = "<r a='1\u00852\r\u00853'><v>a\u0085b\u2028c\r\u0085d\r\u2028e\u0085\nf&#x85;</v></r>";
        for (var charset : List.of(UTF_8, UTF_16)) {
            RowGroups newer = FLATTENER.flatten(Source.of(("<?xml version='1.1'?>" + body).getBytes(charset)));
            RowGroups older = FLATTENER.flatten(Source.of(("<?xml version='1.0'?>" + body).getBytes(charset)));

            assertThat(newer.valuesAt("/r/v")).containsExactly("a\nb\nc\nd\n\ne\n\nf\u0085");
            assertThat(newer.valuesAt("/r/@a")).containsExactly("1 2 3");
            assertThat(older.valuesAt("/r/v")).containsExactly("a\u0085b\u2028c\n\u0085d\n\u2028e\u0085\nf\u0085");
        }
    }

    @Test
    void xml11TakesControlsOnlyAsReferences() {
        assertThat(FLATTENER
                        .flatten(bytes("<?xml version='1.1'?><r><v>&#x80;</v></r>"))
                        .valuesAt("/r/v"))
                .containsExactly("\u0080");
        assertThatThrownBy(() -> FLATTENER.flatten(bytes("<?xml version='1.1'?><r><v>\u0080</v></r>")))
                .hasMessageContaining("not allowed in XML");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"<Țară/>", "<r><Țară/></r>", "<r><Județ>x</Județ></r>", "<r><v preț='1'/></r>", "<r><ሰላም/></r>"})
    void aNameOfTheFifthEditionIsRefusedForThatReason(String body) {
        for (String prolog : PROLOGS) {
            assertThatThrownBy(() -> FLATTENER.flatten(bytes(prolog + body)))
                    .hasMessageContaining("fifth edition")
                    .hasMessageNotContaining("well-formed");
        }
    }

    @Test
    void anAmpersandIsPlainTextInCommentsCdataAndInstructions() {
        String text = "this & that ".repeat(2_000);

        RowGroups rows = FLATTENER.flatten(
                bytes("<r><!--" + text + "--><?pi " + text + "?>\n<v><![CDATA[" + text + "]]></v></r>"));

        assertThat(rows.valuesAt("/r/v")).containsExactly(text);
    }

    @Test
    void referencesAndCdataMayStraddleBuffers() {
        for (int padding = 3_970; padding < 4_010; padding++) {
            String start = "x".repeat(padding);

            assertThat(FLATTENER
                            .flatten(bytes("<r><v>" + start + "&amp; &#x41;<![CDATA[ & " + start + " & ]]></v></r>"))
                            .valuesAt("/r/v"))
                    .containsExactly(start + "& A & " + start + " & ");
        }
    }
}
