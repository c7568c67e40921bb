package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.espalier.Fault;
import dev.espalier.Source;
import dev.espalier.ValidationException;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.Mapping;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.FlattenerBuilder;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Validation of what is read and built, against xmllint. */
class ValidationTest {
    private static final String LIBRARY = """
            <element name="lib"><complexType><sequence>
              <element name="shelf" maxOccurs="unbounded"><complexType><sequence>
                <element name="book" minOccurs="0" maxOccurs="unbounded"><complexType>
                  <sequence>
                    <element name="title" type="t:Short"/>
                    <element name="pages" type="positiveInteger" minOccurs="0"/>
                  </sequence>
                  <attribute name="no" type="decimal"/>
                  <attribute name="lang" type="t:Code" default="en"/>
                </complexType></element>
              </sequence></complexType>
                <unique name="title"><selector xpath="t:book"/><field xpath="t:title"/><field xpath="@lang"/></unique>
              </element>
              <element name="loan" type="decimal" minOccurs="0" maxOccurs="unbounded"/>
            </sequence></complexType>
              <key name="number"><selector xpath=".//t:book"/><field xpath="@no"/></key>
              <keyref name="lent" refer="t:number"><selector xpath="t:loan | t:shelf/t:loan"/><field xpath="."/></keyref>
            </element>
            <simpleType name="Short"><restriction base="token"><minLength value="2"/><maxLength value="5"/></restriction></simpleType>
            <simpleType name="Code"><restriction base="string"><length value="2"/></restriction></simpleType>
            """;

    @TempDir
    Path folder;

    private Path xsd(String definitions) throws IOException {
        return Files.writeString(
                folder.resolve("s.xsd"),
                "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:t' xmlns:t='urn:t'"
                        + " elementFormDefault='qualified'>" + definitions + "</schema>");
    }

    /** Writes a document with each tag on a line of its own. */
    private Path document(String root, String content) throws IOException {
        String xml = "<" + root + " xmlns='urn:t'>" + content + "</" + root + ">";
        return Files.writeString(folder.resolve("in.xml"), xml.replaceAll("><(?!/)", ">\n<"));
    }

    private static FlattenerBuilder validating(Path xsd) {
        return Flattener.builder(HierarchicalSchema.fromXsd(xsd).build()).validating();
    }

    private static List<Fault> faults(FlattenerBuilder flattener, Path document) {
        try {
            flattener.build().flatten(document, batch -> {});
            return List.of();
        } catch (ValidationException invalid) {
            return invalid.faults();
        }
    }

    private static List<Long> lines(List<Fault> faults) {
        return faults.stream().map(fault -> fault.location().line()).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "float, 1e1, 10.0, 10.5",
        "double, 1e1, 10.0, 10.5",
        "boolean, 1, true, 0",
        "hexBinary, 0a, 0A, 0b",
        "base64Binary, QUJD, QU JD, QUJE",
        "dateTime, 2024-01-01T12:00:00.0Z, 2024-01-01T13:00:00+01:00, 2024-01-01T12:00:00+01:00",
        "date, 2024-01-01Z, 2024-01-01+00:00, 2024-01-02Z"
    })
    void keysCompareByValue(String type, String value, String same, String other) throws IOException {
        Path xsd = xsd("""
                <element name="r"><complexType><sequence><element name="v" type="TYPE" maxOccurs="2"/></sequence></complexType>
                  <unique name="once"><selector xpath="t:v"/><field xpath="."/></unique>
                </element>""".replace("TYPE", type));

        for (String second : List.of(same, other)) {
            Path document = document("r", "<v>" + value + "</v><v>" + second + "</v>");
            assertThat(faults(validating(xsd), document))
                    .hasSize(second.equals(same) ? 1 : 0)
                    .hasSameSizeAs(Xmllint.faultLines(xsd, document));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 | <shelf><book no='1'><title>Tide</title></book></shelf><shelf><book no='2'><title>Tide</title></book></shelf><loan>2.0</loan>
            1 | <shelf><book no='1'><title>Tide</title></book></shelf><shelf><book no='01.0'><title>Moor</title></book></shelf>
            1 | <shelf><book no='1'><title>Tide</title></book><book no='2' lang='en'><title> Tide </title></book></shelf>
            0 | <shelf><book no='1'><title>Tide</title></book><book no='2' lang='de'><title>Tide</title></book></shelf>
            1 | <shelf><book><title>Tide</title></book></shelf>
            2 | <shelf><book no='1'><title>Tide</title></book></shelf><loan>3</loan><loan>1</loan><loan>3</loan>
            0 | <shelf><book no='1' lang='𠮷田'><title>  𠮷𠮷𠮷𠮷𠮷 </title></book></shelf>
            2 | <shelf><book no='1' lang='𠮷'><title>𠮷</title></book></shelf>
            1 | <shelf><book no='1'><title>𠮷𠮷𠮷𠮷𠮷𠮷</title></book></shelf>
            4 | <shelf><book no='1' x=''><title>T</title><pages>0</pages></book><book no='2'><pages>1</pages></book></shelf>
            """)
    void keysAndLengthsAreJudgedAsXmllintJudgesThem(int count, String content) throws IOException {
        Path xsd = xsd(LIBRARY);
        Path document = document("lib", content);

        assertThat(faults(validating(xsd), document)).hasSize(count);
        assertThat(Xmllint.faultLines(xsd, document).isEmpty()).isEqualTo(count == 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void everyFaultOfALargeDocumentHasItsLineAndPath(int threads) throws IOException {
        Path xsd = xsd(LIBRARY);
        String books = IntStream.range(0, 20_000)
                .mapToObj(i -> "<shelf><book no='" + (i % 7_000 == 6_999 ? 1 : i) + "'><title>Tide</title><pages>"
                        + (i % 1_000 == 500 ? "many" : "1") + "</pages></book></shelf>")
                .collect(Collectors.joining());
        Path document = document("lib", books);

        List<Fault> faults = faults(validating(xsd).threads(threads), document);

        assertThat(lines(faults)).hasSize(22).isEqualTo(Xmllint.faultLines(xsd, document));
        assertThat(faults.stream().map(fault -> fault.location().path()).distinct())
                .containsExactly("/lib/shelf/book/pages", "/lib/shelf/book/@no");
    }

    /** Each of these has passed many times before it comes where it is wrong. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 | <e code='ab' kind='k'/>
            1 | <e code='AB' kind='k'/>
            1 | <e code='ab'/>
            1 | <e code='ab' kind='k' xsi:type='Narrow'/>
            1 | <e kind='k' id='x'/><e kind='k' id='x'/>
            1 | <e kind='k' name='p:n'/>
            1 | <other code='ab'/>
            1 | <open><e kind='k' code='AB'/><e/></open>
            """)
    void aValueThatPassedEarlierIsJudgedAtItsOwnPlace(int count, String last) throws IOException {
        Path xsd = xsd("""
                <element name="r"><complexType><choice maxOccurs="unbounded">
                  <element name="e" type="t:E"/>
                  <element name="other"><complexType><attribute name="code" type="int"/></complexType></element>
                  <element name="open"><complexType><sequence>
                    <element name="e" type="t:E"/><any processContents="skip"/>
                  </sequence></complexType></element>
                </choice></complexType></element>
                <complexType name="E">
                  <attribute name="code" type="t:Code"/><attribute name="kind" type="t:Code" use="required"/>
                  <attribute name="id"><simpleType><restriction base="ID"/></simpleType></attribute>
                  <attribute name="name" type="QName"/>
                </complexType>
                <complexType name="Narrow"><complexContent><restriction base="t:E">
                  <attribute name="code" use="prohibited"/>
                </restriction></complexContent></complexType>
                <simpleType name="Code"><restriction base="string"><pattern value="[a-z]+"/></restriction></simpleType>
                """);
        String usual = "<e code='ab' kind='k' name='p:n' xmlns:p='urn:p'/><open><e kind='k'/><e code='AB'/></open>";
        Path document = document(
                "r",
                usual.repeat(4_000)
                        + last.replace("xsi:", "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' xsi:"));

        assertThat(lines(faults(validating(xsd).unknownContent(OnProblem.IGNORE), document)))
                .hasSize(count)
                .hasSameElementsAs(Xmllint.faultLines(xsd, document));
    }

    @Test
    void anIdOfAnEarlierDocumentDoesNotCount() throws IOException {
        Flattener flattener = validating(xsd("""
                <element name="r"><complexType><sequence><element name="e" maxOccurs="unbounded"><complexType>
                  <attribute name="id" type="ID"/><attribute name="refs" type="IDREFS"/>
                </complexType></element></sequence></complexType></element>
                <simpleType name="Code"><restriction base="string"><pattern value="[a-z]+"/></restriction></simpleType>
                """)).build();

        flattener.flatten(document("r", "<e id='a'/>" + "<e refs='a'/>".repeat(10_000)));
        flattener.flatten(document("r", "<e id='a'/>"));

        assertThatThrownBy(() -> flattener.flatten(document("r", "<e refs='a'/>")))
                .hasMessageContaining("cvc-id.1");
    }

    @Test
    void aReferenceToAMissingIdHasItsOwnLine() throws IOException {
        Path xsd = xsd("""
                <element name="r"><complexType><sequence><element name="e" maxOccurs="unbounded"><complexType>
                  <attribute name="id" type="ID"/><attribute name="refs" type="IDREFS"/>
                </complexType></element></sequence></complexType></element>""");

        assertThat(faults(validating(xsd), document("r", "<e refs='a'/><e refs='a b'/><e id='a'/>")))
                .extracting(
                        fault -> fault.location().line(),
                        fault -> fault.location().path())
                .containsExactly(tuple(3L, "/r/e/@refs"));
    }

    @Test
    void faultsBecomeRejectsUpToTheLimit() throws IOException {
        Path document = document("lib", "<shelf/>" + "<loan>x</loan>".repeat(5));
        FlattenerBuilder flattener = validating(xsd(LIBRARY)).maxFaults(3);

        ValidationException invalid = catchThrowableOfType(
                ValidationException.class, () -> flattener.build().flatten(document));
        assertThat(invalid.isComplete()).isFalse();
        assertThat(invalid).hasMessageContaining("Validation stopped after 3 faults");
        assertThat(flattener
                        .badSources(OnProblem.REJECT)
                        .build()
                        .flatten(document)
                        .rejects())
                .extracting(Reject::location)
                .extracting(where -> where.line())
                .containsExactly(3L, 4L, 5L, 0L);
    }

    @Test
    void theCommandListsTheFaultsOfAllFiles() throws IOException {
        Path xsd = xsd(LIBRARY);
        Path first = Files.move(document("lib", "<shelf/><loan>1</loan><loan>2</loan>"), folder.resolve("first.xml"));
        Path good = Files.move(document("lib", "<shelf/>"), folder.resolve("good.xml"));
        Path last = document("lib", "<shelf><dvd/></shelf>");

        Cli check = Cli.run("check", first, good, last, "--schema", xsd, "--validate");

        assertThat(check.status()).isEqualTo(1);
        assertThat(check.err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("first.xml:3:1", "/lib/loan", "\"1\""),
                        line -> assertThat(line).contains("first.xml:4:1", "/lib/loan", "\"2\""),
                        line -> assertThat(line)
                                .contains("in.xml:3:1", "/lib/shelf/dvd", "One of '{book}' is expected"),
                        line -> assertThat(line).isEqualTo("espalier: 2 of 3 files are not valid."));
        Cli.run("check", good, "--schema", xsd, "--validate").succeeded();
    }

    @ParameterizedTest
    @CsvSource({
        "pain.001.001.03/pain.001.001.03.xsd, pain.001.001.03/invalid/gs-sepa.xml",
        "pain.001.001.03/pain.001.001.03.xsd, pain.001.001.03/invalid/cross-river-ach.xml",
        "ndc-15.2/xsd/FlightPriceRS.xsd, ndc-15.2/invalid/FlightPriceRS-kronos-roundtrip.xml",
        "ndc-15.2/xsd/AirShoppingRS.xsd, ndc-15.2/invalid/AirShoppingRS-athena-oneway.xml",
        "mondial/mondial.xsd, mondial/mondial-europe.xml"
    })
    void publicDocumentsHaveAllTheFaultsThatXmllintFinds(String xsd, String name) {
        Path document = Cli.corpus(name);
        List<Long> expected = Xmllint.faultLines(Cli.corpus(xsd), document);

        // xmllint does not look for the ID that an IDREF names.
        List<Long> found = lines(faults(validating(Cli.corpus(xsd)), document).stream()
                .filter(fault -> !fault.reason().endsWith("(cvc-id.1)"))
                .toList());

        // Past a misplaced child xmllint skips the rest of the parent, and we do not.
        assertThat(found).containsAll(expected);
        assertThat(found.isEmpty()).isEqualTo(expected.isEmpty());
    }

    @ParameterizedTest
    @CsvSource({
        "large-max-occurs, s.xsd, <t>b</t>",
        "large-max-occurs, lines-only.xsd, <t>b</t>",
        "large-max-occurs, lines-and-choice.xsd, <t>b</t>",
        "large-max-occurs, lines-and-optional-group.xsd, <t>b</t>",
        "max-length-counts-characters, s.xsd, <n>𠮷田屋</n>"
    })
    void validCasesPassWhenReadAndWhenBuilt(String name, String schema, String built) {
        Path files = Cli.HOME.resolve("cases").resolve(name);
        Path xsd = files.resolve(schema);

        Cli.run("check", files.resolve("in.xml"), "--schema", xsd, "--validate").succeeded();
        assertThat(Cli.run(
                                "build",
                                "--schema",
                                xsd,
                                "--map",
                                files.resolve("m.map"),
                                "--rows",
                                "t=" + files.resolve("t.csv"),
                                "--out",
                                "-")
                        .succeeded()
                        .out())
                .contains(built);
    }

    @ParameterizedTest
    @CsvSource({"30, 0, 0", "31, 0, 1", "1, 20, 0", "1, 21, 1"})
    void largeBoundsStillHold(int lines, int pairs, int faults) throws IOException {
        Path xsd = xsd("""
                <element name="r"><complexType><sequence>
                  <element name="line" type="string" maxOccurs="30"/>
                  <choice minOccurs="0" maxOccurs="40"><element name="x" type="string"/><element name="y" type="string"/></choice>
                </sequence></complexType></element>""");
        Path document = document("r", "<line/>".repeat(lines) + "<x/><y/>".repeat(pairs));

        assertThat(lines(faults(validating(xsd), document)))
                .hasSize(faults)
                .isEqualTo(Xmllint.faultLines(xsd, document));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a{1,30} b{1,1} a{0,40}         | 30a 1b 40a         | 0
            a{1,30} b{1,1} a{0,40}         | 31a 1b             | 1
            a{1,30} b{1,1} a{0,40}         | 1a 1b 41a          | 1
            a{1,30} b{1,1} a{0,40}         | 1a 2b 41a          | 1
            ( a{1,30} b{1,1} ){1,unbounded} | 30a 1b 30a 1b      | 0
            ( a{1,30} b{1,1} ){1,unbounded} | 1a 1b 31a 1b       | 1
            ( a{1,30} b{0,1} ){1,2}        | 60a                | 0
            ( a{1,30} b{0,1} ){1,2}        | 61a                | 1
            ( a{1,30} b{0,1} ){1,2}        | 1a 1b 31a          | 1
            ( a{20,30} ){1,2}              | 40a                | 0
            ( a{20,30} ){1,2}              | 35a                | 1
            """)
    void aLargeBoundHoldsAtItsOwnPlace(String model, String runs, int faults) throws IOException {
        String particles = model.replaceAll(
                        "(\\w)\\{(\\d+),(\\w+)}", "<element name='$1' type='string' minOccurs='$2' maxOccurs='$3'/>")
                .replaceAll("\\((.*)\\)\\{(\\d+),(\\w+)}", "<sequence minOccurs='$2' maxOccurs='$3'>$1</sequence>");
        Path xsd = xsd("<element name='r'><complexType><sequence>" + particles + "</sequence></complexType></element>");
        Path document = document(
                "r",
                Pattern.compile("(\\d+)(\\w) ?")
                        .matcher(runs)
                        .replaceAll(run -> ("<" + run.group(2) + "/>").repeat(Integer.parseInt(run.group(1)))));

        assertThat(lines(faults(validating(xsd), document)))
                .hasSize(faults)
                .isEqualTo(Xmllint.faultLines(xsd, document));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Codes    | 𠮷田 ab 𠮷𠮷   | true
            Codes    | ab 𠮷         | false
            Codes    | 𠮷田 abc      | false
            TwoCodes | 𠮷田 𠮷𠮷     | true
            TwoCodes | 𠮷田 ab cd    | false
            Either   | 𠮷田          | true
            Either   | 𠮷            | false
            Either   | 𠮷𠮷𠮷        | false
            Either   | 𠮷𠮷𠮷!       | true
            Eithers  | 12 𠮷田 𠮷!   | true
            Eithers  | 𠮷田 123 abc  | false
            Chosen   | 𠮷田          | true
            Chosen   | 田𠮷          | false
            Listed   | 𠮷𠮷          | false
            """)
    void lengthsCountCharactersInListsAndUnions(String type, String value, boolean valid) throws IOException {
        Path xsd = xsd("""
                <element name="r"><complexType><simpleContent><extension base="t:TYPE">
                  <attribute name="a" type="t:TYPE"/>
                </extension></simpleContent></complexType></element>
                <simpleType name="Code"><restriction base="string"><length value="2"/></restriction></simpleType>
                <simpleType name="Listed"><restriction base="t:Code"><enumeration value="ab"/></restriction></simpleType>
                <simpleType name="Codes"><list itemType="t:Code"/></simpleType>
                <simpleType name="TwoCodes"><restriction base="t:Codes"><length value="2"/></restriction></simpleType>
                <simpleType name="Either"><union memberTypes="int t:Code">
                  <simpleType><restriction base="string"><pattern value=".+!"/></restriction></simpleType>
                </union></simpleType>
                <simpleType name="Eithers"><list itemType="t:Either"/></simpleType>
                <simpleType name="Chosen"><restriction base="t:Either"><pattern value=".田"/></restriction></simpleType>
                """.replace("TYPE", type));
        Path document =
                Files.writeString(folder.resolve("in.xml"), "<r xmlns='urn:t' a='" + value + "'>" + value + "</r>");

        assertThat(faults(validating(xsd), document))
                .extracting(fault -> fault.location().path())
                .isEqualTo(valid ? List.of() : List.of("/r/@a", "/r"));
        assertThat(Xmllint.faultLines(xsd, document).isEmpty()).isEqualTo(valid);
    }

    @Test
    void smallBoundsHoldInARecursiveTypeAndOnSeveralThreads() throws IOException {
        Path xsd = xsd("""
                <element name="n"><complexType><sequence>
                  <element ref="t:n" minOccurs="0" maxOccurs="3"/>
                  <sequence minOccurs="0"><element name="x" type="string"/><element name="y" type="string"/></sequence>
                </sequence></complexType></element>""");
        String tree = "";
        for (int level = 0; level < 7; level++) {
            tree = ("<n>" + tree + "</n>").repeat(3);
        }
        List<Source> copies = Collections.nCopies(20, Source.of(document("n", tree)));

        assertThat(validating(xsd)
                        .threads(4)
                        .build()
                        .flatten(copies, batch -> {})
                        .sources())
                .isEqualTo(20);
        assertThat(faults(validating(xsd), document("n", "<n><n/></n>".repeat(4))))
                .hasSize(1);
    }

    @Test
    void aBuildNamesTheTableRowAndColumnOfEveryFault() throws IOException {
        HierarchyBuilder builder = HierarchyBuilder.builder(
                        HierarchicalSchema.fromXsd(xsd(LIBRARY)).build())
                .validate(true)
                .build();
        Mapping mapping = Mapping.of(
                Mapping.at("/lib/shelf/book")
                        .from("books")
                        .column("@no", "no")
                        .column("title", "name")
                        .column("pages", "size"),
                Mapping.at("/lib/loan").from("loans").column(".", "book"));
        Map<String, List<Map<String, Object>>> tables = Map.of(
                "books",
                List.of(
                        Map.of("no", 1, "name", "Far too long", "size", 0),
                        Map.of("no", 2, "size", 5),
                        Map.of("no", 1, "name", "Moor")),
                "loans",
                List.of(Map.of("book", 9)));
        Path out = folder.resolve("out.xml");

        ValidationException invalid = catchThrowableOfType(
                ValidationException.class, () -> builder.from(mapping, tables).writeTo(out));

        assertThat(invalid.faults())
                .extracting(
                        fault -> fault.location().source(),
                        fault -> fault.location().path())
                .containsExactly(
                        tuple("Row 1 of \"books\", column \"name\"", "/lib/shelf/book/title"),
                        tuple("Row 1 of \"books\", column \"size\"", "/lib/shelf/book/pages"),
                        tuple("Row 2 of \"books\", column \"name\"", "/lib/shelf/book/title"),
                        tuple("Row 3 of \"books\", column \"no\"", "/lib/shelf/book/@no"),
                        tuple("Row 1 of \"loans\", column \"book\"", "/lib/loan"));
        assertThat(out).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"4, 2", "unbounded, 2", "30, 25", "1001, 30"})
    void aRestrictionMayNarrowABound(String wide, int narrow) throws IOException {
        Path xsd = xsd("""
                <element name="r" type="t:Narrow"/>
                <complexType name="Wide"><sequence>
                  <element name="v" type="int" minOccurs="0" maxOccurs="%s"/><element name="w" type="int" minOccurs="0"/>
                </sequence></complexType>
                <complexType name="Narrow"><complexContent><restriction base="t:Wide"><sequence>
                  <element name="v" type="int" maxOccurs="%d"/>
                </sequence></restriction></complexContent></complexType>""".formatted(wide, narrow));

        assertThat(faults(validating(xsd), document("r", "<v>1</v>".repeat(narrow))))
                .isEmpty();
        assertThat(faults(validating(xsd), document("r", "<v>1</v>".repeat(narrow + 1))))
                .hasSize(1);
    }
}
