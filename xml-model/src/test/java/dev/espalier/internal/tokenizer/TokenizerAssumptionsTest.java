package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.DTD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.ctc.wstx.api.WstxInputProperties;
import com.fasterxml.aalto.UncheckedStreamException;
import com.fasterxml.aalto.WFCException;
import com.fasterxml.aalto.in.ReaderConfig;
import com.fasterxml.aalto.stax.StreamReaderImpl;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.xml.Aside;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLStreamReader2;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What this package assumes of Aalto and Woodstox beyond StAX, tried on the libraries themselves. If one of these fails
 * after an upgrade, the class that it names must change or can go.
 */
class TokenizerAssumptionsTest {
    private static InputStream latin1(String bytes) {
        return new ByteArrayInputStream(bytes.getBytes(ISO_8859_1));
    }

    private static StreamReaderImpl aalto(InputStream bytes) throws XMLStreamException {
        return (StreamReaderImpl) AaltoReader.factory(0, false).createXMLStreamReader(bytes);
    }

    private static XMLStreamReader2 woodstox(String text) throws XMLStreamException {
        return (XMLStreamReader2) WoodstoxSetup.factory(ReadLimits.DEFAULT, null, name -> null)
                .createXMLStreamReader(new StringReader(text));
    }

    private static List<XMLStreamReader2> both(String text) throws XMLStreamException {
        return List.of(aalto(latin1(text)), woodstox(text));
    }

    private static String textOf(XMLStreamReader reader) throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        while (reader.hasNext()) {
            if (reader.next() == CHARACTERS) {
                text.append(reader.getText());
            }
        }
        return text.toString();
    }

    /** Returns bytes that tell a listener, before each read, how many have been read. */
    private static InputStream watched(String bytes, IntConsumer listener) {
        return new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                listener.accept(pos);
                return super.read(buffer, offset, length);
            }
        };
    }

    @Test // DocumentReader, NameIndex, NameCounter
    void bothInternNamesAndNamespaces() throws Exception {
        for (XMLStreamReader2 reader : both("<p:r xmlns:p='urn:x' p:a='1'/>")) {
            reader.next();

            assertThat(reader.getLocalName()).isSameAs("r");
            assertThat(reader.getNamespaceURI()).isSameAs("urn:x");
            assertThat(reader.getAttributeLocalName(0)).isSameAs("a");
            assertThat(reader.getAttributeNamespace(0)).isSameAs("urn:x");
        }
    }

    @Test // AaltoReader.isBeforeEndTag
    void aaltoReadsAnEntityWithTheTextBeforeItAndReportsItNext() throws Exception {
        StreamReaderImpl reader =
                (StreamReaderImpl) AaltoReader.factory(0, true).createXMLStreamReader(latin1("<r>caf&eacute;</r>"));
        reader.next();
        reader.next();

        assertThat(reader.getText()).isEqualTo("caf");
        assertThat(reader.getScanner().getEndingByteOffset()).isEqualTo("<r>caf&eacute;".length());
        assertThat(reader.next()).isEqualTo(XMLStreamConstants.ENTITY_REFERENCE);
    }

    @ParameterizedTest // XmlReader.takeEndTag
    @ValueSource(ints = {1, 3_990, 3_996, 100_000})
    void aaltoLeavesATextInItsBufferWhileItReadsTheEndTag(int length) throws Exception {
        String text = "x".repeat(length);
        StreamReaderImpl reader = aalto(latin1("<root>" + text + "</root>"));
        reader.next();
        reader.next();
        char[] lent = reader.getTextCharacters();

        assertThat(reader.next()).isEqualTo(XMLStreamConstants.END_ELEMENT);
        assertThat(new String(lent, 0, length)).isEqualTo(text);
    }

    @Test // Guard.hasSeenXsi
    void woodstoxCountsANamespaceThatADtdDeclares() throws Exception {
        XMLStreamReader2 reader = woodstox("<!DOCTYPE r [<!ATTLIST r xmlns:p CDATA #FIXED 'urn:x'>]><r/>");
        reader.next();
        reader.next();

        assertThat(reader.getNamespaceCount()).isEqualTo(1);
        assertThat(reader.getNamespaceURI(0)).isEqualTo("urn:x");
    }

    @Test // AttributeLender
    void bothTrimATypedAttributeOnlyByMovingItsBounds() throws Exception {
        for (XMLStreamReader2 reader : both("<r a='x' b=' y ' c='' d='z' e='&#9;w'/>")) {
            reader.next();
            List<String> values = new ArrayList<>();
            for (int i = 0; i < reader.getAttributeCount(); i++) {
                values.add(new AttributeLender().lend(reader, i).toString());
            }

            assertThat(values).containsExactly("x", " y ", "", "z", "\tw");
        }
    }

    @Test // XmlName, Diagnosis
    void bothKeepToTheNamesOfTheFourthEditionAndSayWhichCharacterTheyRefuse() throws Exception {
        assertThatThrownBy(aalto(new ByteArrayInputStream("<Țară/>".getBytes(UTF_8)))::next)
                .hasMessageContaining("(0x21a)");
        assertThatThrownBy(woodstox("<Țară/>")::next).hasMessageContaining("0x21a)");
        assertThatThrownBy(() -> XmlName.of("Țară"))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("fifth edition");
    }

    @Test // XmlReader
    void aaltoCannotExpandADeclaredEntity() throws Exception {
        StreamReaderImpl reader = aalto(latin1("<!DOCTYPE r [<!ENTITY e 'x'>]><r>&e;</r>"));

        assertThatThrownBy(() -> textOf(reader)).hasMessageContaining("&e;");
    }

    @ParameterizedTest // AaltoReader
    @CsvSource({"<!DOCTYPE r SYSTEM \"a\" ><r/>, >", "<!DOCTYPE r [<!ELEMENT r ANY>]><r/>, ["})
    void aaltoStopsAtTheEndOfADoctypeOrBeforeItsDeclarations(String document, char last) throws Exception {
        StreamReaderImpl reader = aalto(latin1(document));

        assertThat(reader.next()).isEqualTo(DTD);
        assertThat(document.charAt(reader.getCurrentLocation().getCharacterOffset() - 1))
                .isEqualTo(last);
    }

    @Test // XmlReader
    void aaltoFailsUncheckedWhenAskedForBrokenText() throws Exception {
        StreamReaderImpl reader = aalto(latin1("<r>a\u0001</r>"));
        reader.next();

        assertThat(reader.next()).isEqualTo(CHARACTERS);
        assertThatThrownBy(reader::getTextLength)
                .isInstanceOf(UncheckedStreamException.class)
                .hasCauseInstanceOf(WFCException.class);
    }

    @Test // XmlReader
    void aaltoChecksTheTextThatItSkips() throws Exception {
        StreamReaderImpl reader = aalto(latin1("<r>a\u0001</r>"));
        reader.next();
        reader.next();

        assertThatThrownBy(reader::next).isInstanceOf(WFCException.class);
    }

    @Test // AaltoReader
    void aaltoTellsWhereAnUndecodedTextStartsCountingFromTheBufferThatEndsTheDeclaration() throws Exception {
        String head = "<?xml version='1.0'" + " ".repeat(40_000) + "?><r>";
        List<Integer> reads = new ArrayList<>();
        StreamReaderImpl reader = aalto(watched(head + " a</r>", reads::add));
        int origin = reads.get(reads.size() - 1);
        reader.next();
        reader.next();

        assertThat(origin + reader.getScanner().getStartingByteOffset()).isEqualTo(head.length());
    }

    @Test // AaltoReader
    void aaltoTakesTheBufferThatWasLastGivenBack() throws Exception {
        byte[] given = new byte[10_000];
        AaltoReader.factory(0, false)
                .getNonSharedConfig(null, null, null, false, false)
                .freeFullBBuffer(given);

        aalto(latin1("<r/>"));

        assertThat(given).startsWith("<r/>".getBytes(ISO_8859_1));
    }

    @Test // XmlReader
    void aaltoGivesNoNamespaceAsNullOrTheInternedEmptyString() throws Exception {
        StreamReaderImpl reader = aalto(latin1("<r xmlns='' a='1'/>"));
        reader.next();

        assertThat(Objects.toString(reader.getNamespaceURI(), "")).isSameAs("");
        assertThat(Objects.toString(reader.getNamespaceURI(0), "")).isSameAs("");
        assertThat(Objects.toString(reader.getAttributeNamespace(0), "")).isSameAs("");
    }

    @Test // StrictUtf8
    void aaltoDecodesAnOverlongForm() throws Exception {
        assertThat(textOf(aalto(latin1("<r>\u00C0\u00BC</r>")))).isEqualTo("<");
    }

    @Test // AmpersandWatch
    void aaltoReadsAReferenceUpToTheNextSemicolonWithoutCountingLines() throws Exception {
        StreamReaderImpl reader = aalto(latin1("<r>AT&T</r>\n<!-- ; -->"));

        assertThatThrownBy(() -> textOf(reader)).hasMessageContaining("(&T</r>\n<!-- ;)");
        assertThat(reader.getCurrentLocation().getLineNumber()).isOne();
    }

    @Test // AaltoReader, AmpersandWatch, Guard
    void aaltoShowsTheStartAndTheAttributesOfATagThatItHasNotFinished() throws Exception {
        String attributes =
                IntStream.range(0, 2_000).mapToObj(n -> " a" + n + "=''").collect(Collectors.joining());
        List<StreamReaderImpl> reader = new ArrayList<>();
        List<Long> starts = new ArrayList<>();
        List<Integer> counts = new ArrayList<>();
        reader.add(aalto(watched(
                "<r><v" + attributes + "/></r>",
                read -> reader.forEach(aalto -> {
                    starts.add(aalto.getScanner().getStartingByteOffset());
                    counts.add(aalto.getScanner().getAttrCollector().getCount());
                }))));
        reader.get(0).next();
        reader.get(0).next();

        assertThat(starts).hasSizeGreaterThan(1).containsOnly(3L);
        assertThat(counts).isSorted().doesNotHaveDuplicates();
    }

    @Test // Splicer
    void aaltoReadsNothingPastATagUntilItIsAskedForTheNextEvent() throws Exception {
        String first = "<r><v>some text</v>";
        InputStream held = new ByteArrayInputStream(first.getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                assertThat(available()).isPositive();
                return super.read(buffer, offset, length);
            }
        };
        StreamReaderImpl reader = aalto(held);
        for (int event = 0; event < 4; event++) {
            reader.next();
        }

        assertThat(reader.isEndElement()).isTrue();
        assertThat(reader.getScanner().getEndingByteOffset()).isEqualTo(first.length());
    }

    @Test // AaltoReader
    void aaltoTakesALargerNameTableInPlaceOfItsOwn() {
        ReaderConfig config = AaltoReader.factory(1_000, false).getNonSharedConfig(null, null, null, false, false);
        config.setActualEncoding("UTF-8");

        assertThat(config.getBBSymbols().size()).isOne();
    }

    @Test // AaltoSink, EncodedName
    void aaltosByteWriterTakesNamesOfAnyLengthAtAnyPlaceInItsBuffer() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TagSink sink = TagSink.utf8(out);
        StringBuilder expected = new StringBuilder();
        for (int n = 0; n < 5_000; n++) {
            String name = "é" + "n".repeat(n == 7 ? 9_000 : n % 23);
            sink.leaf(XmlName.of(name), "<\r".toCharArray(), 0, 2);
            expected.append('<')
                    .append(name)
                    .append(">&lt;&#xd;</")
                    .append(name)
                    .append('>');
        }
        sink.finish();

        assertThat(out.toString(UTF_8)).isEqualTo(expected.toString());
    }

    @Test // AaltoSink
    void aaltosByteWriterLeavesRawTextAlone() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TagSink sink = TagSink.utf8(out);
        String text = "a-🌊x".repeat(3_000);
        sink.aside(new Aside(Aside.Kind.COMMENT, "", text));
        sink.finish();

        assertThat(out.toString(UTF_8)).isEqualTo("<!--" + text + "-->");
    }

    @Test // StrictText
    void woodstoxLeavesNoncharactersAndTheLineEndsOfXml11ToAReaderThatItIsGiven() throws Exception {
        assertThat(textOf(woodstox("<?xml version='1.1'?><r>\uFFFF\u0085</r>"))).isEqualTo("\uFFFF\u0085");
    }

    @ParameterizedTest // StrictText
    @ValueSource(strings = {"<r>%s</r>", "<r a='%s'/>", "<r><!--%s--></r>", "<r><![CDATA[%s]]></r>", "<?p %s?><r/>"})
    void woodstoxRefusesTheSubstituteEverywhere(String template) {
        assertThatThrownBy(() -> textOf(woodstox(template.replace("%s", "\u001A"))))
                .hasMessageContaining("code 26)");
    }

    @ParameterizedTest // Amplification, Guard
    @CsvSource({
        WstxInputProperties.P_MAX_ENTITY_COUNT + ", entity expansion",
        WstxInputProperties.P_MAX_TEXT_LENGTH + ", ' size'",
        WstxInputProperties.P_MAX_ATTRIBUTE_SIZE + ", ' size'"
    })
    void woodstoxTakesNewLimitsWhileItReadsAndThrowsThePlainExceptionForThem(String limit, String words)
            throws Exception {
        String value = "x".repeat(100_000) + "&e;".repeat(10);
        XMLStreamReader2 reader = woodstox("<!DOCTYPE r [<!ENTITY e 'x'>]><r a='" + value + "'>" + value + "</r>");
        reader.next();
        reader.setProperty(limit, 5);

        assertThatThrownBy(() -> textOf(reader))
                .isExactlyInstanceOf(XMLStreamException.class)
                .hasMessageContaining(words);
    }

    @ParameterizedTest // Guard
    @ValueSource(strings = {"<r>", "<r></s>", "<r>&e;</r>", "<!DOCTYPE r [<!ENTITY e SYSTEM 'e'>]><r>&e;</r>"})
    void woodstoxThrowsASubclassForAllElse(String document) {
        assertThatThrownBy(() -> textOf(woodstox(document)))
                .isInstanceOf(XMLStreamException.class)
                .isNotExactlyInstanceOf(XMLStreamException.class);
    }

    /** See {@link AaltoReader#expectMoreRoots}. */
    @Test
    void aaltoGoesOnWithFreshNamespacesIfItIsToldThatItIsStillInsideTheRoot() throws Exception {
        var reader =
                new StreamReaderImpl(aalto(latin1("<a xmlns='urn:a'/> <b/>")).getScanner()) {
                    int nextInsideRoot() throws XMLStreamException {
                        _parseState = 1;
                        return next();
                    }
                };
        reader.next();
        reader.next();

        assertThat(reader.nextInsideRoot()).isEqualTo(CHARACTERS);
        assertThat(reader.next()).isEqualTo(XMLStreamConstants.START_ELEMENT);
        assertThat(reader.getName()).isEqualTo(new QName("b"));
    }

    /** See {@link Tokenization#isAaltoStuck}. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<r><a>&#55357;&#56832;</a></r>",
                "<?xml version='1.0' encoding='ISO-8859-1'?><r xmlns='urn:größe'/>"
            })
    void aaltoRefusesSurrogateReferencesAndNamespacesInLatin1(String document) {
        assertThatThrownBy(() -> textOf(aalto(latin1(document))))
                .isInstanceOfAny(WFCException.class, UncheckedStreamException.class);
    }

    /** See {@link SurrogateReferences}. */
    @Test
    void woodstoxMissesASurrogatePairAtTheStartOfAText() throws Exception {
        XMLInputFactory factory = WoodstoxSetup.factory(ReadLimits.DEFAULT, null, name -> null);
        factory.setProperty(WstxInputProperties.P_ALLOW_SURROGATE_PAIR_ENTITIES, true);

        assertThat(textOf(factory.createXMLStreamReader(new StringReader("<r>a&#55357;&#56832;</r>"))))
                .isEqualTo("a😀");
        assertThatThrownBy(() -> textOf(factory.createXMLStreamReader(new StringReader("<r>&#55357;&#56832;</r>"))))
                .isInstanceOf(XMLStreamException.class);
    }

    /** Woodstox can take over from Aalto in the middle of a text because of this. */
    @Test
    void woodstoxGivesATextInOnePieceAndDefaultsAfterTheOtherAttributes() throws Exception {
        String half = "x".repeat(10_000);
        XMLStreamReader2 reader = woodstox(
                "<!DOCTYPE r [<!ENTITY e 'é'><!ATTLIST r a CDATA '1'>]><r z='2'>" + half + "&e;" + half + "</r>");
        reader.next();
        reader.next();

        assertThat(List.of(reader.isAttributeSpecified(0), reader.isAttributeSpecified(1)))
                .containsExactly(true, false);
        reader.next();
        assertThat(reader.getText()).isEqualTo(half + "é" + half);
    }

    /** See {@code XmlReader.interned}. */
    @Test
    void woodstoxDoesNotInternANamespaceThatIsADefault() throws Exception {
        XMLStreamReader2 reader = woodstox("<!DOCTYPE r [<!ATTLIST r xmlns CDATA 'urn:d'>]><r/>");
        reader.next();
        reader.next();

        assertThat(reader.getNamespaceURI()).isEqualTo("urn:d").isNotSameAs("urn:d");
    }
}
