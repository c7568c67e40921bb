package dev.espalier.build.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.ReadLimits;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.tokenizer.XmlName;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class DocumentWriterTest {
    private static final OutputOptions BARE = OutputOptions.DEFAULT.withDeclaration(false);
    private static final XmlName A = XmlName.of("a");

    private static String write(OutputOptions options, Consumer<DocumentWriter> body) {
        StringWriter text = new StringWriter();
        Destination.of(text).write(options, body);
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "ISO-8859-1", "US-ASCII", "windows-1252", "Shift_JIS"})
    void anyLegalValueParsesBackFromAttributeTextAndCData(String encoding) throws Exception {
        String[] pieces = {
            "]", "]]>", ">", "<", "&amp;", "\r", "\n", "\t", "\"", "'", "é", "€", "¥", "🌅", "x", "\u0085"
        };
        Random random = new Random(1);
        for (int round = 0; round < 40; round++) {
            String value = random.ints(random.nextInt(round % 4 == 0 ? 6_000 : 12), 0, pieces.length)
                    .mapToObj(i -> pieces[i])
                    .collect(Collectors.joining());
            var bytes = new ByteArrayOutputStream();
            Destination.of(bytes)
                    .write(
                            OutputOptions.DEFAULT
                                    .withEncoding(Charset.forName(encoding))
                                    .withIndent(2),
                            out -> {
                                out.start(A);
                                out.attribute(A, value);
                                out.text(value);
                                out.cdata(value);
                                out.end();
                            });

            Element root = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .parse(new ByteArrayInputStream(bytes.toByteArray()))
                    .getDocumentElement();
            assertThat(root.getAttribute("a")).isEqualTo(value);
            assertThat(root.getTextContent()).isEqualTo(value + value);
        }
    }

    @Test
    void namespacesAreDeclaredOnceAndAttributesAvoidTakenPrefixes() {
        assertThat(write(BARE, out -> {
                    out.start(XmlName.of("urn:a", "", "r"));
                    out.prefixes().declare("t", "urn:t");
                    new MarkupInserter(ReadLimits.DEFAULT)
                            .copy("<?xml version='1.0'?><b xmlns='urn:a'/><!--c--><d/>", out);
                    out.start(XmlName.of("urn:t", "t", "e"));
                    out.attribute(XmlName.of("urn:other", "t", "f"), "1");
                    out.attribute(DocumentWriter.XSI_NIL, "true");
                    out.end();
                    out.end();
                }))
                .isEqualTo("<r xmlns=\"urn:a\" xmlns:t=\"urn:t\"><b/><!--c--><d xmlns=\"\"/>"
                        + "<t:e xmlns:ns1=\"urn:other\" ns1:f=\"1\""
                        + " xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xsi:nil=\"true\"/></r>");
    }

    @Test
    void indentationStaysOutOfMixedContent() {
        assertThat(write(BARE.withIndent(2), out -> {
                    out.start(A);
                    out.start(A);
                    out.verbatim();
                    new MarkupInserter(ReadLimits.DEFAULT).copy("<b><i/></b> tail", out);
                    out.end();
                    out.end();
                }))
                .isEqualTo("<a>\n  <a><b><i/></b> tail</a>\n</a>\n");
    }

    @Test
    void nameThatTheEncodingLacksIsRefused() {
        assertThatThrownBy(() -> write(BARE.withEncoding(StandardCharsets.US_ASCII), out -> out.start(XmlName.of("é"))))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("\"é\" cannot be written in US-ASCII");
    }

    @Test
    void closedPipeIsAnErrorEvenBehindAPrintStream() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        for (OutputStream stream : List.of(closed, new PrintStream(closed, false, UTF_8))) {
            assertThatThrownBy(() -> Destination.of(stream).write(BARE, out -> {
                        out.start(A);
                        out.end();
                    }))
                    .isInstanceOf(EspalierException.class)
                    .hasMessageStartingWith("Cannot write");
        }
    }

    @Test
    void exactlyTheCharactersThatXmlForbidsAreRefused() {
        for (int c = 0; c <= Character.MAX_VALUE; c += c < 0x100 || (c & 0xFF) < 2 || (c & 0xFF) > 0xFC ? 1 : 0xFB) {
            boolean legal =
                    c == '\t' || c == '\n' || c == '\r' || (c >= ' ' && c < 0xD800) || (c >= 0xE000 && c < 0xFFFE);
            String one = String.valueOf((char) c);
            for (String value : List.of(one, one + one, "a" + one + "b", "a".repeat(5_000) + one + "b")) {
                List<Consumer<DocumentWriter>> uses = List.of(
                        out -> out.attribute(A, value),
                        out -> out.text(value),
                        out -> out.cdata(value),
                        out -> out.leaf(A, new Chars().set(value)));
                for (Consumer<DocumentWriter> use : uses) {
                    Throwable failure = catchThrowable(() -> write(BARE, out -> {
                        out.start(A);
                        use.accept(out);
                        out.end();
                    }));
                    assertThat(failure == null ? "" : failure.getMessage())
                            .as("U+%04X", c)
                            .matches(legal ? "" : "The value holds U\\+%04X at .*".formatted(c));
                }
            }
        }
    }

    @Test
    void namesOfAnyLengthSurviveTheEndOfTheBuffer() {
        List<String> names = new Random(1)
                .ints(5_000, 0, 24)
                .mapToObj(length -> "é" + "n".repeat(length))
                .toList();

        assertThat(write(BARE, out -> {
                    out.start(A);
                    names.forEach(name -> out.leaf(XmlName.of(name), new Chars().set("x")));
                    out.end();
                }))
                .isEqualTo(names.stream()
                        .map(name -> "<" + name + ">x</" + name + ">")
                        .collect(Collectors.joining("", "<a>", "</a>")));
    }
}
