package dev.espalier.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.espalier.Column;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that names a DTD starts on the fast tokenizer, and gives the rows of a stream, which never does. */
class TokenizerChoiceTest {
    private static final HierarchicalSchema SCHEMA = HierarchicalSchema.fromDtd(SchemaFiles.of(Source.ofString("""
            <!ENTITY eacute "&#233;"><!ENTITY space " "><!ENTITY long "a text of some length"><!ENTITY tag "x<i>y</i>">
            <!ELEMENT r (p*)><!ELEMENT p (t, größe?)><!ELEMENT größe (#PCDATA)>
            <!ATTLIST p kind (a|b) "a" note CDATA #IMPLIED xmlns:x CDATA #FIXED "urn:x" x:id CDATA #IMPLIED>
            <!ELEMENT t (#PCDATA|i)*><!ELEMENT i (#PCDATA|i)*><!ATTLIST i toggle CDATA "yes">
            """)))
            .root("r")
            .build();
    private static final String PLAIN =
            "<p kind=' b '><t>\n&eacute;&space;ä<i>ÿ</i></t></p><!-- <p> -->\n<p><t/></p>".repeat(1_000);

    private static byte[] document(String record) {
        return ("<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE r SYSTEM 'r.dtd'><r>" + PLAIN + record + PLAIN
                        + "</r>")
                .getBytes(ISO_8859_1);
    }

    private static List<List<Object>> cells(FlattenedRows rows) {
        return rows.stream()
                .flatMap(group -> group.group().columns().stream()
                        .filter(column -> column.role() != Column.Role.SHAPE && column.role() != Column.Role.SOURCE)
                        .map(column -> group.values(column.name())))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<p><t>a&eacute;b&long;c</t></p>",
                "<p><t>&long;</t></p>",
                "<p><t>a<![CDATA[b]]>c<!-- d -->&eacute;&tag;e</t></p>",
                "<p note='&eacute;'><t>a</t></p>",
                "<p x:id='1'><t>a</t></p>",
                "<p><t>a</t>\n<größe>1</größe></p>"
            })
    void whereverTheOtherHasToTakeOver(String record) {
        byte[] bytes = document(record);
        AtomicInteger chunks = new AtomicInteger();
        Flattener splitting = Flattener.builder(SCHEMA)
                .chunkBytes(4_000)
                .executor(
                        chunk -> {
                            chunks.incrementAndGet();
                            chunk.run();
                        },
                        2)
                .build();
        FlattenedRows stream = Flattener.of(SCHEMA).flatten(Source.of(new ByteArrayInputStream(bytes)));

        assertThat(stream.valuesAt("/r/p/@kind")).startsWith("b", "a");
        assertThat(stream.valuesAt("/r/p/t")).startsWith("\né ä<i>ÿ</i>");
        assertThat(cells(Flattener.of(SCHEMA).flatten(Source.of(bytes)))).isEqualTo(cells(stream));
        assertThat(cells(splitting.flatten(Source.of(bytes)))).isEqualTo(cells(stream));
        assertThat(chunks).hasValueGreaterThan(5);
    }

    @Test
    void anEntityThatIsNotDeclaredIsAnErrorEvenInTextThatIsSkipped() {
        Flattener kinds = Flattener.of(SCHEMA, View.rows("/r/p").column("kind", "@kind"));

        assertThatThrownBy(() -> kinds.flatten(Source.of(document("<p><t>&nope;</t></p>"))))
                .isInstanceOf(SyntaxException.class)
                .hasMessageContainingAll("bytes:2001:", "nope");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "US-ASCII | | true",
                "UTF-8 | ` ` | true",
                "UTF-8 | <!-- v1 --><!ELEMENT p (#PCDATA)><!ATTLIST p a CDATA #IMPLIED b CDATA #REQUIRED> | true",
                "UTF-8 | <!-- it's --><!ELEMENT p (#PCDATA)> | false",
                "UTF-8 | <!-- > ] --> | false",
                "UTF-8 | <!ATTLIST p a NMTOKEN #IMPLIED> | false",
                "UTF-8 | <!ATTLIST p a CDATA #IMPLIED b CDATA 'default'> | false",
                "UTF-8 | <!ATTLIST p b CDATA #FIXED 'x CDATA #IMPLIED'> | false",
                "UTF-8 | <!ENTITY % more '<!ATTLIST p a ID #IMPLIED>'>%more; | false"
            })
    void aDocumentIsSplitIfItsOwnDeclarationsChangeNothing(String encoding, String subset, boolean splits) {
        String doctype = subset == null ? "" : "<!DOCTYPE r [" + subset + "]>";
        byte[] bytes = ("<?xml version='1.0' encoding='" + encoding + "'?>" + doctype + "<r>"
                        + "<p a=' x '>&#233;</p>\n".repeat(2_000) + "</r>")
                .getBytes(ISO_8859_1);
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(Source.of(bytes)).build();
        AtomicInteger opens = new AtomicInteger();
        Source counted = Source.of("bytes", () -> {
            opens.incrementAndGet();
            return new ByteArrayInputStream(bytes);
        });
        Flattener splitting =
                Flattener.builder(schema).chunkBytes(4_000).threads(2).build();
        FlattenedRows stream = Flattener.of(schema).flatten(Source.of(new ByteArrayInputStream(bytes)));

        assertThat(cells(splitting.flatten(counted))).isEqualTo(cells(stream));
        assertThat(opens.get() > 5).isEqualTo(splits);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<p>é</p>", "<p a='é'/>", "<é/>", "<!-- é -->", "<p><![CDATA[é]]></p>", "<?pi é?>"})
    void aByteThatIsNotAsciiFailsAsItDoesInAStream(String content) {
        byte[] bytes = ("<?xml version='1.0' encoding='US-ASCII'?><r>\n" + content + "</r>").getBytes(UTF_8);
        Flattener flattener = Flattener.of(View.rows("/r/p").column("a", "@a"));
        Throwable inStream = catchThrowable(() ->
                flattener.flatten(Source.of(new ByteArrayInputStream(bytes)).named("bytes")));

        assertThatThrownBy(() -> flattener.flatten(Source.of(bytes)))
                .isInstanceOf(SyntaxException.class)
                .hasMessage(inStream.getMessage());
    }
}
