package dev.espalier.codegen;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.parse.RecordReader;
import dev.espalier.parse.Records;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.schema.HierarchicalSchema;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.validation.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

class RecordGeneratorTest {
    private static final String XSI = " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";

    /** Compiled once for all the cases of a test. */
    private static Generated boxes;

    @TempDir
    Path folder;

    private Path xsd(String declarations) throws Exception {
        return Files.writeString(
                folder.resolve("s.xsd"),
                "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' targetNamespace='urn:t'>"
                        + declarations + "</schema>");
    }

    private static String root(String content) {
        return "<element name='r'><complexType>" + content + "</complexType></element>";
    }

    /** Generates records, and requires that the contents of the root come back from them with the same values. */
    private Generated roundTrip(String declarations, String... contents) throws Exception {
        Path file = xsd(declarations);
        Generated records =
                new Generated(HierarchicalSchema.fromXsd(file).root("r").build(), folder.resolve("out"));
        Schema oracle = DocumentValues.compile(file);
        for (String content : contents) {
            String document = "<t:r xmlns:t='urn:t'" + XSI + ">" + content + "</t:r>";
            assertThat(DocumentValues.underXsd(
                            oracle, new InputSource(new StringReader(records.rebuild(Source.ofString(document))))))
                    .noneMatch(value -> value.startsWith("invalid"))
                    .isEqualTo(DocumentValues.underXsd(oracle, new InputSource(new StringReader(document))));
        }
        return records;
    }

    @Test
    void writesReadableRecordsEnumsAndChoices() throws Exception {
        Generated records = roundTrip(
                """
                <simpleType name='SideCode'><restriction base='token'><enumeration value='a-b'/><enumeration value='A_B'/>
                  <enumeration value='1'><annotation><documentation>The first.</documentation></annotation></enumeration></restriction></simpleType>
                <complexType name='AccountType'><annotation><documentation>Where money is.</documentation></annotation>
                  <choice><element name='IBAN' type='string'/><element name='number' type='int'/></choice></complexType>
                """ + root("""
                <sequence><element name='UBLVersionID' type='int'/><element name='account' type='t:AccountType' maxOccurs='9'/>
                  <element name='side' type='t:SideCode' minOccurs='0'/></sequence>"""),
                "<UBLVersionID>2</UBLVersionID><account><number>1</number></account><account><IBAN>x</IBAN></account><side>a-b</side>");

        assertThat(records.generator.sources())
                .containsOnlyKeys("com.example.R", "com.example.Account", "com.example.SideCode");
        assertThat(records.source("R"))
                .contains("int ublVersionId", "List<Account> accounts", "@Nullable SideCode side", "@NullMarked");
        assertThat(records.source("Account")).contains("Where money is.", "sealed interface Account", "record Iban(");
        assertThat(records.source("SideCode")).contains("@Code(\"a-b\")", "A_B2", "VALUE_1", "The first.");
        assertThatThrownBy(() -> records.read(
                        Source.ofString("<t:r xmlns:t='urn:t'><UBLVersionID>1</UBLVersionID><side>?</side></t:r>")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("/side");
    }

    @Test
    void aNameInTwoRepeatingGroupsKeepsItsTurns() throws Exception {
        roundTrip(
                "<complexType name='Log'><sequence>"
                        + "<sequence maxOccurs='9'><element name='a' type='int'/><element name='at' type='int' minOccurs='0'/><element name='b' type='int'/></sequence>"
                        + "<sequence maxOccurs='9'><element name='at' type='int' minOccurs='0'/><element name='c' type='int'/></sequence>"
                        + "</sequence></complexType>" + root("<sequence><element name='log' type='t:Log'/></sequence>"),
                "<log><a>1</a><at>2</at><b>3</b><c>4</c><at>5</at><c>6</c></log>");
    }

    @Test
    void aComponentMayBeNamedLikeAnothersGetter() throws Exception {
        roundTrip(
                root("<sequence><element name='active' type='int'/><element name='isActive' type='boolean'/>"
                        + "<element name='getActive' type='string'/></sequence>"),
                "<active>1</active><isActive>true</isActive><getActive>x</getActive>");
    }

    @Test
    void aNilElementGetsNoNilChild() throws Exception {
        String box = """
                <complexType name='Box'><sequence><element name='in' type='int' nillable='true'/>
                  <element name='label' type='string'/></sequence><attribute name='why' type='string'/></complexType>""";
        roundTrip(
                box + root("<sequence><element name='box' type='t:Box' nillable='true' maxOccurs='3'/></sequence>"),
                "<box xsi:nil='true'/><box why='lost' xsi:nil='true'/><box><in xsi:nil='true'/><label/></box>");

        Generated nilRoot = new Generated(
                HierarchicalSchema.fromXsd(xsd(box + "<element name='r' type='t:Box' nillable='true'/>"))
                        .build(),
                folder.resolve("root"));
        assertThat(nilRoot.rebuild(Source.ofString("<t:r xmlns:t='urn:t'" + XSI + " xsi:nil='true'/>")))
                .contains("xsi:nil=\"true\"/>")
                .doesNotContain("<in");
    }

    @Test
    void keepsOrderNilSpellingsAndOffsets() throws Exception {
        roundTrip(
                """
                <simpleType name='Code'><restriction base='int'><pattern value='\\d{4}'/></restriction></simpleType>
                <complexType name='Box'><sequence><element name='in' type='int'/></sequence><attribute name='why' type='string'/></complexType>
                """
                        + root("""
                <sequence><element name='a' type='int'/><element name='b' type='int' minOccurs='0'/><element name='a' type='int' minOccurs='0'/>
                  <element name='code' type='t:Code'/><element name='day' type='date' maxOccurs='3' nillable='true'/>
                  <element name='may' type='int' nillable='true' minOccurs='0'/><element name='must' type='string' nillable='true'/>
                  <element name='box' type='t:Box' nillable='true' minOccurs='0'/><element name='hex' type='hexBinary' minOccurs='0'/>
                  <element name='name' type='QName' minOccurs='0'/><element name='seven' type='int' default='7' minOccurs='0'/>
                  <choice minOccurs='0' maxOccurs='unbounded'><element name='x' type='int' nillable='true'/><element name='y' type='t:Box'/>
                    <any namespace='##other' processContents='skip'/></choice></sequence>""")
                                .replace(
                                        "<element name='b' type='int' minOccurs='0'/>",
                                        "<element name='b' type='int'/>"),
                "<a>1</a><b>2</b><a>3</a><code>0042</code><day>2026-01-02+05:00</day><day xsi:nil='true'/><day>2026-01-03</day>"
                        + "<may xsi:nil='true'/><must xsi:nil='true'/><box why='gone' xsi:nil='true'/><hex/><name>t:n</name><seven/>"
                        + "<y><in>1</in></y><x xsi:nil='true'/><o:o xmlns:o='urn:o'>1<p/></o:o><x>2</x>",
                "<a>1</a><b>2</b><code>1000</code><day>2026-01-03</day><must/><hex>0AFF</hex>");
    }

    @Test
    void keepsSubtypesSubstitutesAndMixedContent() throws Exception {
        Generated records = roundTrip(
                """
                <complexType name='Shape' abstract='true'><attribute name='id' type='int'/></complexType>
                <complexType name='Circle'><complexContent><extension base='t:Shape'><sequence><element name='size' type='double'/></sequence></extension></complexContent></complexType>
                <complexType name='Word'><complexContent><extension base='t:Shape'><sequence><element name='size' type='string'/></sequence></extension></complexContent></complexType>
                <element name='head' type='t:Shape'/><element name='ring' type='t:Circle' substitutionGroup='t:head'/>
                """ + root("""
                <sequence><element ref='t:head' maxOccurs='9'/>
                  <element name='p'><complexType mixed='true'><sequence><element name='n' type='int' maxOccurs='9'/></sequence></complexType></element>
                  <element name='any'/></sequence>"""),
                "<t:head xsi:type='t:Word' id='1'><size>big</size></t:head><t:ring><size>1.5</size></t:ring>"
                        + "<t:head xsi:type='t:Circle'><size>2</size></t:head><p>a<n>1</n> <n>2</n>&amp;</p><any k='v'>x<b/>y</any>");

        assertThat(records.source("Shape")).contains("@Nullable Integer id();").doesNotContain("record Base");
    }

    @Test
    void typesTooWideForOneRecordWork() throws Exception {
        String elements = IntStream.range(0, 600)
                .mapToObj(i -> "<element name='e" + i + "' type='long'/>")
                .collect(joining());

        roundTrip(
                root("<sequence>" + elements + "</sequence>"),
                IntStream.range(0, 600)
                        .mapToObj(i -> "<e" + i + ">" + i + "</e" + i + ">")
                        .collect(joining()));
    }

    @Test
    void awkwardNamesAndDocumentationCompile() throws Exception {
        List<String> names = List.of(
                "class",
                "Class",
                "String",
                "Builder",
                "builder",
                "toString",
                "List",
                "_",
                "a-b",
                "a_b",
                "a.b",
                "größe",
                "日本",
                "record",
                "java",
                "com",
                "div",
                "text",
                "Objects",
                "Nullable",
                "At",
                "Integer",
                "R",
                "hashCode",
                "var",
                "yield");
        String elements = names.stream()
                .map(name -> "<element name='" + name
                        + "'><annotation><documentation>*/ \\u000a $L {@link &lt;b&gt; @deprecated</documentation>"
                        + "</annotation><complexType><choice><element name='" + name
                        + "' type='int'/><element name='Text' type='string'/></choice>"
                        + "<attribute name='" + name + "' type='int'/></complexType></element>")
                .collect(joining());

        roundTrip(
                root("<sequence>" + elements + "</sequence>"),
                names.stream()
                        .map(name -> "<N N='1'><N>2</N></N>".replace("N", name))
                        .collect(joining()));
    }

    @Test
    void shapingLeavesOnlyWhatIsSelected() throws Exception {
        Path file = xsd(root("""
                <sequence><element name='kept' type='int'/>
                  <element name='big'><complexType><attribute name='a' type='int'/></complexType></element></sequence>"""));

        assertThat(RecordGenerator.of(
                                HierarchicalSchema.fromXsd(file)
                                        .select("/r/kept")
                                        .build(),
                                "p")
                        .sources())
                .containsOnlyKeys("p.R");
    }

    @Test
    void samplesGiveRecordsToo() throws Exception {
        Source xml = Source.ofString("<r id=\"1\"><n>1</n><s>a</s><n>2</n><s>b</s><e/><p>x<b>y</b>z</p></r>");
        Source json = Source.ofString("{\"a b\":1,\"list\":[{\"x\":true},{\"x\":false}],\"s\":\"t\"}");

        assertThat(new Generated(HierarchicalSchema.fromSamples(xml).build(), folder.resolve("xml"))
                        .rebuild(xml)
                        .replaceAll("\\s+<", "<"))
                .contains("<r id=\"1\"><n>1</n><s>a</s><n>2</n><s>b</s><e/><p>x<b>y</b>z</p></r>");
        assertThat(new Generated(HierarchicalSchema.fromSamples(json).build(), folder.resolve("json")).rebuild(json))
                .isEqualToIgnoringWhitespace("{\"a b\":1,\"list\":[{\"x\":true},{\"x\":false}],\"s\":\"t\"}");
    }

    @Test
    void namesThatAreDataComeBack() throws Exception {
        Source xml = Source.ofString("<r><m><a>1</a><b k=\"v\">2</b></m></r>");
        HierarchicalSchema schema =
                HierarchicalSchema.fromSamples(xml).namesAsData("/r/m").build();

        assertThat(new Generated(schema, folder).rebuild(xml).replaceAll("\\s+<", "<"))
                .contains("<m><a>1</a><b k=\"v\">2</b></m>");
    }

    @Test
    void replacesOnlyItsOwnFiles() throws Exception {
        String inner =
                "<sequence><element name='old'><complexType><attribute name='a' type='int'/></complexType></element></sequence>";
        RecordGenerator before =
                RecordGenerator.of(HierarchicalSchema.fromXsd(xsd(root(inner))).build(), "p");
        RecordGenerator after = RecordGenerator.of(
                HierarchicalSchema.fromXsd(xsd(root(inner.replace("old", "fresh"))))
                        .build(),
                "p");
        before.writeTo(folder);
        Path mine = Files.writeString(folder.resolve("p/Mine.java"), "class Mine {}");

        after.writeTo(folder);
        assertThat(folder.resolve("p").toFile().list()).containsExactlyInAnyOrder("R.java", "Fresh.java", "Mine.java");

        Files.move(mine, folder.resolve("p/Old.java"));
        assertThatThrownBy(() -> before.writeTo(folder))
                .isInstanceOf(EspalierException.class)
                .hasMessageContaining("Old.java");
        assertThat(folder.resolve("p/Old.java")).hasContent("class Mine {}");
    }

    private static final String PAIR = "<element name='pair' maxOccurs='9'><complexType><all>"
            + "<element name='a' type='int'/><element name='b' type='int'/></all></complexType></element>";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "<n>1</n><new>2</new>                | Unknown element at /t:r/new",
                "<t:n>1</t:n>                        | /t:r/n in the namespace urn:t",
                "<n>1<new/></n>                      | Unknown element at /t:r/n/new",
                "<n unit='kg'>1</n>                  | Unknown attribute at /t:r/n/@unit",
                "<n>1</n>stray                       | Unknown text at /t:r",
                "<n>1</n><box new='1'/>              | Unknown attribute at /t:r/box/@new",
                "<n>1</n><box><x k='1'>1</x></box>   | Unknown attribute at /t:r/box/x/@k",
                "<n>1</n><box><z/></box>             | Unknown element at /t:r/box/z",
                "<n>1</n><box><x xsi:nil='1'/></box> | Unknown nil value at /t:r/box/x"
            })
    void unknownContentIsRefusedOrSetAside(String content, String message) throws Exception {
        if (boxes == null) {
            boxes = roundTrip(root("""
                    <sequence><element name='n' type='int' minOccurs='0'/><element name='box' minOccurs='0'><complexType><choice minOccurs='0'>
                      <element name='x' type='int'/><element name='y' type='int'/></choice></complexType></element></sequence>"""));
            boxes.read(Source.ofString("<t:r xmlns:t='urn:t'/>"));
        }
        Source document = Source.ofString("<t:r xmlns:t='urn:t'" + XSI + ">" + content + "</t:r>");

        assertThatThrownBy(() -> boxes.read(document))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
        Records<?> read = boxes.reader
                .with(options -> options.unknownContent(OnProblem.REJECT).badValues(OnProblem.IGNORE))
                .read(document);
        assertThat(read.list()).hasSize(1);
        assertThat(read.rejects())
                .singleElement()
                .extracting(Reject::reason)
                .asString()
                .contains(message);
    }

    @Test
    void aSelectionSkipsOnlyWhatTheSchemaDeclares() throws Exception {
        Path file =
                xsd(root("<sequence><element name='kept' type='int'/>" + PAIR + "</sequence><attribute name='k'/>"));
        HierarchicalSchema selected =
                HierarchicalSchema.fromXsd(file).select("/r/kept").build();
        Generated records = new Generated(selected, folder.resolve("out"));
        String document = "<t:r xmlns:t='urn:t' k='v'><kept>1</kept><pair><a>1</a><b>2</b></pair></t:r>";

        for (HierarchicalSchema schema :
                List.of(selected, HierarchicalSchema.fromXsd(file).build())) {
            RecordReader<?> reader = RecordReader.of(records.root, schema);
            assertThat(reader.list(Source.ofString(document))).hasToString("[R[kept=1, shape=null]]");
        }
        assertThatThrownBy(() -> RecordReader.of(
                                records.root, HierarchicalSchema.fromXsd(file).build())
                        .list(Source.ofString(document.replace("pair>", "other>"))))
                .hasMessageContaining("Unknown element at /t:r/other");
    }

    @Test
    void keepsSchemaLocationsTheOrderOfAllAndTheTypeOfAnyType() throws Exception {
        String content = "<pair><b>1</b><a>2</a></pair><pair><a>3</a><b>4</b></pair>"
                + "<any xmlns:xs='http://www.w3.org/2001/XMLSchema' xsi:type='xs:int'>5</any>";
        Generated records = roundTrip(root("<sequence>" + PAIR + "<element name='any'/></sequence>"), content);

        assertThat(records.rebuild(Source.ofString(
                        "<t:r xmlns:t='urn:t'" + XSI + " xsi:schemaLocation='urn:t a;b.xsd'>" + content + "</t:r>")))
                .contains("xsi:schemaLocation=\"urn:t a;b.xsd\"");
        assertThat(records.source("Pair")).contains("public Pair(int a, int b)");
    }

    @Test
    void xmlThatDiffersFromItsSamplesComesBack() throws Exception {
        Source sample = Source.ofString("<r><n k='1'>1</n><n k='2'>2</n><m>3</m><s>a</s><o><v>1</v></o></r>");
        Generated records = new Generated(HierarchicalSchema.fromSamples(sample).build(), folder);
        String xsi = XSI.replace('\'', '"');

        for (String document : List.of(
                "<r><s>a</s><n>1</n><m>3</m><n>2</n></r>",
                "<r><m/><n k=\"\"/></r>",
                "<r><s" + xsi + " xsi:nil=\"true\"/><o" + xsi + " xsi:nil=\"true\"/></r>")) {
            assertThat(records.rebuild(Source.ofString(document))
                            .replaceAll("\\s+<", "<")
                            .strip())
                    .endsWith("?>" + document);
        }
    }

    @Test
    void withoutAGrammarAValueKeepsThePrefixThatItMayUse() throws Exception {
        String document = "<s:fault xmlns:s='urn:s' xmlns:tns='%s'><code xmlns:e='urn:e'>e:Busy</code>"
                + "<part xmlns:tns='urn:inner' type='tns:Line'/><part type='tns:Order'/></s:fault>";
        HierarchicalSchema schema = HierarchicalSchema.fromSamples(Source.ofString(document.formatted("urn:a")))
                .build();
        String other = document.formatted("urn:b");

        assertThat(new Generated(schema, folder).rebuild(Source.ofString(other)))
                .contains("<code xmlns:e=\"urn:e\">e:Busy</code>")
                .contains("<part xmlns:tns=\"urn:inner\" type=\"tns:Line\"/>")
                .contains("<part xmlns:tns=\"urn:b\" type=\"tns:Order\"/>");
    }

    @Test
    void xmlTextDeclaresEachPrefixThatItsValuesUse() throws Exception {
        Generated records = roundTrip(root("<sequence><any processContents='skip'/></sequence>"));
        Source document = Source.ofString(
                "<t:r xmlns:t='urn:t' xmlns:a='urn:a' xmlns:b='urn:b' xmlns:c='urn:c'><rule test='/a:x/b:y'/></t:r>");

        assertThat(records.rebuild(document)).contains("<rule xmlns:a=\"urn:a\" xmlns:b=\"urn:b\" test=");
    }

    @Test
    void aListOfNamesKeepsItsPrefixesOrIsRefused() throws Exception {
        String names = "<simpleType name='Names'><list itemType='QName'/></simpleType>"
                + "<complexType name='Use'><attribute name='of' type='t:Names'/></complexType>";
        Generated records = roundTrip(
                names + root("<sequence><element name='use' type='t:Use' maxOccurs='2'/></sequence>"),
                "<use xmlns:a='urn:a' of='a:x y'/><use xmlns:b='urn:b' of='t:x b:z'/>");
        Source twoMeanings = Source.ofString(
                "<t:r xmlns:t='urn:t'><use xmlns:a='urn:a' of='a:x'/><use xmlns:a='urn:b' of='a:x'/></t:r>");

        assertThatThrownBy(() -> records.read(twoMeanings)).hasMessageContaining("second meaning of a prefix");
    }

    @Test
    void aJsonNullStaysOneWhereOnlyAnotherUseOfItsTypeHadIt() throws Exception {
        Source sample = Source.ofString("{\"b\":[{\"a\":true,\"b\":null},{\"b\":{\"a\":false,\"b\":{\"a\":true}}}]}");
        Generated records = new Generated(HierarchicalSchema.fromSamples(sample).build(), folder);

        assertThat(records.rebuild(Source.ofString("{\"b\":[null]}"))).isEqualToIgnoringWhitespace("{\"b\":[null]}");
    }

    @Test
    void withoutAGrammarASpaceBetweenElementsStays() throws Exception {
        String words = "<p><i>Hello</i> <b>wide</b>  <u>world</u></p>";
        Source sample = Source.ofString("<r>\n  <p>\n <b>a</b>\n <i>b</i>\n <u>c</u></p>\n</r>");
        Generated records = new Generated(HierarchicalSchema.fromSamples(sample).build(), folder);

        assertThat(records.rebuild(Source.ofString("<r>\n  " + words + "\n</r>")))
                .contains(words);
        assertThat(records.read(sample))
                .isEqualTo(records.read(Source.ofString("<r><p><b>a</b><i>b</i><u>c</u></p></r>")));
    }

    @Test
    void aCodeThatOnlyLookedLikeANumberLosesNoZero() throws Exception {
        Source sample = Source.ofString("<r><zip>12345</zip><paid>true</paid></r>");
        Generated records = new Generated(HierarchicalSchema.fromSamples(sample).build(), folder);

        assertThatThrownBy(() -> records.read(Source.ofString("<r><zip>01234</zip></r>")))
                .hasMessageContaining("as the samples write it, found \"01234\"");
        assertThatThrownBy(() -> records.read(Source.ofString("<r><paid>1</paid></r>")))
                .hasMessageContaining("/paid");
    }

    @Test
    void jsonThatDiffersFromItsSamplesComesBack() throws Exception {
        Source sample = Source.ofString("""
                {"n":1,"s":"t","e":1e3,"list":[{"x":true}],"tags":["a"],"grid":[[1],[2,3]],"o":{"v":1},"either":[1,{"y":2}]}""");
        Generated records = new Generated(HierarchicalSchema.fromSamples(sample).build(), folder);

        for (String document : List.of(
                "{'list':[],'tags':[]}",
                "{}",
                "{'s':'t','tags':['a','b'],'n':1}",
                "{'n':null,'s':null,'o':null}",
                "{'n':'1','s':2,'tags':'a'}",
                "{'n':'','s':'','o':{}}",
                "{'o':[null]}",
                "{'e':0.12345678901234567890123}",
                "{'grid':[[],[1]],'either':[{'y':1},2]}",
                "[{'n':1},{'n':2}]")) {
            String json = document.replace('\'', '"');
            assertThat(records.rebuild(Source.ofString(json))).isEqualToIgnoringWhitespace(json);
        }
        assertThatThrownBy(() -> records.read(Source.ofString("{\"other\":[]}")))
                .hasMessageContaining("Unknown member at /root/other");
        assertThatThrownBy(() -> records.read(Source.ofString("{\"s\":{\"more\":[]}}")))
                .hasMessageContaining("/s/more");
        assertThatThrownBy(() -> records.read(Source.ofString("{\"o\":[null,{}]}")))
                .hasMessageContaining("more than one match");
    }
}
