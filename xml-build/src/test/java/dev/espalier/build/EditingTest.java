package dev.espalier.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditingTest {
    private static final String STOCK = """
            <stock>
              <item id="a"><!-- checked --><price>1</price></item>
              <item id="b" old="y"><price><![CDATA[2]]></price><note></note></item>
              <item id="c"><price/></item>
            </stock>
            """;

    @SuppressWarnings("UnusedVariable") // The composer reads them.
    record Price(String id, @Nullable Object price) {}

    private static XmlComposer stock() {
        return XmlComposer.into(Source.ofString(STOCK));
    }

    @Test
    void oneValueIsSetAndNothingElseChanges() {
        assertThat(stock().set("/stock/item[@id='a']/price", "<9>").asString())
                .isEqualTo(STOCK.replace(">1<", ">&lt;9><"));
        assertThat(stock().set("//item[2]/@old", false).asString()).isEqualTo(STOCK.replace("\"y\"", "\"false\""));
        assertThat(stock().set("//item[3]/@old", "n").asString()).isEqualTo(STOCK.replace("\"c\"", "\"c\" old=\"n\""));
        assertThat(stock().set("//@old", "n").asString()).isEqualTo(STOCK.replace("\"y\"", "\"n\""));
    }

    @Test
    void rowsSetValuesByKeyAndANullLeavesItsValue() {
        List<Price> prices = List.of(new Price("c", 3), new Price("a", null), new Price("b", 7.5), new Price("c", 3));
        String path = "/stock/item[@id=$id]/price";

        assertThat(stock().set(path, prices, Value.column("price").as("0.00")).asString())
                .isEqualTo(STOCK.replace("[2]", "[7.50]").replace("<price/>", "<price>3.00</price>"));
        assertThat(stock().nulls(NullValues.NIL)
                        .set(path, prices, Value.column("price"))
                        .asString())
                .contains("xsi:nil=\"true\"/>");
        assertThat(stock().set(path, prices, Value.column("price")).explain()).contains("indexed: @id = $id");
    }

    @Test
    void settingANilElementGivesItAValue() {
        String root = "<r xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\">";

        assertThat(XmlComposer.into(Source.ofString(root + "<a xsi:nil=\"true\"/></r>"))
                        .set("/r/a", 1)
                        .asString())
                .isEqualTo(root + "<a>1</a></r>");
    }

    @Test
    void removingTakesALineOfItsOwnAlong() {
        assertThat(stock().remove("/stock/item[@id=$id]", List.of(new Price("a", 0), new Price("b", 0)))
                        .asString())
                .isEqualTo("<stock>\n  <item id=\"c\"><price/></item>\n</stock>\n");
        assertThat(XmlComposer.into(Source.ofString("<!--a--><p x=\"1\">one <b>two</b> <!--b-->three</p>"))
                        .remove("//comment() | //@x | //b")
                        .asString())
                .isEqualTo("<p>one  three</p>");
    }

    @Test
    void severalRowsReplaceOneElementAndLaterStepsSeeThem() {
        String edited = stock().replace(
                        "/stock/item[@id=$id]/price",
                        List.of(new Price("a", 5), new Price("a", 6)),
                        Fragment.element("cost").text("price"))
                .set("//cost[2]/@net", true)
                .join("//cost[@net]", List.of(new Price("", 0)), Fragment.element("tax"))
                .replace("//note", Fragment.xml(Value.constant("<memo>m</memo>")))
                .asString();

        assertThat(edited)
                .isEqualTo(STOCK.replace("<price>1</price>", "<cost>5</cost><cost net=\"true\">6<tax/></cost>")
                        .replace("<note></note>", "<memo>m</memo>"));
    }

    @Test
    void whatCouldLoseDataIsRefused() {
        String path = "/stock/item[@id=$id]/price";

        assertThatThrownBy(stock().set("/stock/item", "x")::asString)
                .hasMessageContaining("whose child elements a value would wipe out");
        assertThatThrownBy(stock().remove("//prize")::asString).hasMessageContaining("matches nothing");
        assertThatThrownBy(stock().remove("/stock")::asString).hasMessageContaining("a document has one root");
        assertThatThrownBy(stock().set(path, List.of(new Price("z", 1)), Value.column("price"))::asString)
                .hasMessageStartingWith("Row 1 of edit 1 (set) has no target");
        assertThatThrownBy(
                        stock().set(path, List.of(new Price("a", 1), new Price("a", 2)), Value.column("price"))
                                ::asString)
                .hasMessageContainingAll("Row 2 of edit 1 (set)", "as row 1, but to something else");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ISO-8859-1 | <?xml version='1.0' encoding='iso-8859-1' standalone='yes' ?>RN<!--c-->RN<p:r xmlns:p="u">RN <e></e><f/>é</p:r>RN
            UTF-8      | BOM<?xml version="1.0"?>N<?style a?>N<r>é</r>
            UTF-8      | <r>é</r>N
            UTF-8      | <?xml version="1.1" encoding="utf-8"?>N<!DOCTYPE r SYSTEM "r.dtd">N<r>é</r>N
            UTF-16LE   | BOM<?xml version="1.0" encoding="UTF-16"?>RN<r>é</r>RN
            UTF-16BE   | BOM<r>é</r>
            """)
    void aDocumentKeepsItsBytes(Charset encoding, String pattern) {
        String xml = pattern.replace("RN", "\r\n").replace(">N", ">\n").replace("BOM", "\uFEFF");
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        XmlComposer.into(Source.of(xml.getBytes(encoding)))
                .set("/*/text()[last()]", "ü")
                .writeTo(out);

        assertThat(out.toString(encoding)).isEqualTo(xml.replace("é", "ü"));
    }

    @Test
    void optionsWinOverTheDocument() {
        Source latin = Source.ofString("<?xml version='1.0' encoding='ISO-8859-1' standalone='yes'?><r><e></e></r>");

        assertThat(XmlComposer.into(latin).output(OutputOptions.DEFAULT).asString())
                .startsWith("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>");
        assertThat(XmlComposer.into(latin).output(own -> own.withIndent(1)).asString())
                .isEqualTo("<?xml version='1.0' encoding='ISO-8859-1' standalone='yes'?>\n<r>\n <e></e>\n</r>\n");
    }

    @Test
    void withASchemaPathsNeedNoPrefixes() {
        String xml = "<r xmlns=\"urn:r\" xmlns:b=\"urn:b\"><b:id>1</b:id><line><b:id>2</b:id></line></r>";
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(List.of(Source.ofString(xml))).build();

        assertThat(XmlComposer.into(Source.ofString(xml))
                        .schema(schema)
                        .set("/r/id", 7)
                        .set("//id[parent::line]", 8)
                        .asString())
                .isEqualTo(xml.replace("1", "7").replace("2", "8"));
    }

    @Test
    void anInterruptStopsTheComposer() {
        Composition composed = stock().compose();
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(stock()::compose).hasMessageContaining("interrupted");
            assertThatThrownBy(composed::asString).hasMessageContaining("interrupted");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
