package dev.espalier.build;

import static dev.espalier.build.Fragment.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import java.io.StringWriter;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the manual says of dates in a join's path, and of Pentaho's placeholder. */
class JoinPathTest {
    private static final String PRICES = """
            <prices><price n="1" sku="a" id="07" from="2024-01-01" to="2024-06-30" at="08:00:00"/>\
            <price n="2" sku="ID-b" id="8" from="2024-07-01" to="2024-12-31" at="14:00:00"/><other n="3"/></prices>""";

    private static String parentOf(String path, Object key, JoinOptions options) {
        String xml = XmlComposer.into(Source.ofString(PRICES))
                .join(path, List.of(Map.of("k", key)), element("hit"), options)
                .asString();
        return xml.replaceAll("(?s).* n=\"(\\d)\"[^>]*><hit/>.*", "$1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            /prices/price[@from <= $k and $k <= @to] ~ 2024-06-30          ~ 1
            /prices/price[@from <= $k and $k <= @to] ~ 2024-07-01          ~ 2
            /prices/price[@from < $k]                ~ 2024-07-01          ~ 1
            /prices/price[@from < $k][last()]        ~ 2024-07-01T00:00:01 ~ 2
            /prices/price[@to >= $k]                 ~ 2024-08-01 10:00:00 ~ 2
            /prices/price[@at > $k]                  ~ 09:30:00            ~ 2
            /prices/price[@id > $k]                  ~ 7.5                 ~ 2
            /prices/*[not(@sku < $k)][3]             ~ z                   ~ 3
            """)
    void datesAndNumbersAreOrdered(String path, String key, String parent) {
        assertThat(parentOf(path, key, JoinOptions.DEFAULT)).isEqualTo(parent);
    }

    @Test
    void aJavaDateIsOrderedToo() {
        assertThat(parentOf("/prices/price[@from <= $k]", LocalDate.of(2024, 3, 1), JoinOptions.DEFAULT))
                .isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            /prices/price[@sku='ID-?']             ~ b     ~ 2
            /prices/price[@sku="?" or @id="?"]     ~ 8     ~ 2
            /prices/price[?]                       ~ 2     ~ 2
            /prices/price[number(@id)=?]           ~ 7     ~ 1
            /prices/*[name()=?]                    ~ other ~ 3
            """)
    void oneKeyColumnFillsEveryPlaceholder(String path, String key, String parent) {
        assertThat(parentOf(path, key, JoinOptions.DEFAULT.withKeyColumns("k"))).isEqualTo(parent);
    }

    @Test
    void severalKeyColumnsNeedAPlaceholderEach() {
        assertThatThrownBy(() -> parentOf("/prices/price[@sku='?']", "a", JoinOptions.DEFAULT.withKeyColumns("k", "k")))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("has 1 \"?\" for the key columns [k, k]");
    }

    @Test
    void theFirstOfSeveralParentsIsTakenOnlyOnRequest() {
        assertThatThrownBy(() -> parentOf("/prices/price", "", JoinOptions.DEFAULT))
                .isInstanceOf(DataException.class);
        assertThat(parentOf(
                        "/prices/price",
                        "",
                        JoinOptions.DEFAULT.withDuplicateParents(JoinOptions.DuplicateParents.FIRST)))
                .isEqualTo("1");
    }

    @Test
    void omittingNullsLeavesTheEmptyElementsOfXmlText() {
        assertThat(XmlComposer.root("r")
                        .nulls(NullValues.OMIT)
                        .join("/r", List.of("<a><b/></a>"), Fragment.xml(Value.row()))
                        .asString())
                .endsWith("<r><a><b/></a></r>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            /r/*[comment()=$k]                         ~ second ~ 2
            /r/*[processing-instruction('p')=$k]       ~ first  ~ 1
            /r/*[name(processing-instruction())=$k]    ~ q      ~ 2
            /r/*[namespace::*=$k]                      ~ urn:x  ~ 2
            /r/*[namespace::*[name()=$k]]              ~ x      ~ 2
            /r/*[@*[name()=$k]]                        ~ x:a    ~ 2
            """)
    void everyKindOfNodeCanBeTested(String path, String key, String parent) {
        String document =
                "<r><e n='1'><!--first--><?p first?></e><e xmlns:x='urn:x' x:a='' n='2'><!--second--><?q?></e></r>";

        String xml = XmlComposer.into(Source.ofString(document))
                .join(path, List.of(Map.of("k", key)), element("hit"))
                .asString();

        assertThat(xml.replaceAll("(?s).* n=\"(\\d)\".*?<hit/>.*", "$1")).isEqualTo(parent);
    }

    @Test
    void aCallersStaxWriterGetsTextCommentsAndInstructions() throws XMLStreamException {
        StringWriter text = new StringWriter();
        XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);

        XmlComposer.into(Source.ofString("<r>a&lt;<!--c--><?p d?><e/></r>")).writeTo(out);

        assertThat(text.toString()).contains("<r>a&lt;<!--c--><?p d?><e");
    }
}
