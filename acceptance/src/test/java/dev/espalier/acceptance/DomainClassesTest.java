package dev.espalier.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.At;
import dev.espalier.Code;
import dev.espalier.DataException;
import dev.espalier.Format;
import dev.espalier.Ignore;
import dev.espalier.OutputOptions;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.ValueFormat;
import dev.espalier.XsiType;
import dev.espalier.build.Fragment;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.XmlComposer;
import dev.espalier.parse.RecordReader;
import dev.espalier.parse.View;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import javax.xml.namespace.QName;
import org.junit.jupiter.api.Test;

/** Classes as applications have them are read from documents, and build the same documents again. */
@SuppressWarnings("ArrayRecordComponent") // Users have them.
class DomainClassesTest {
    private static final HierarchicalSchema SCHEMA = HierarchicalSchema.fromXsd(SchemaFiles.of(Source.ofString("""
            <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
              <xs:complexType name="Address"><xs:attribute name="city" type="xs:string"/></xs:complexType>
              <xs:complexType name="USAddress"><xs:complexContent><xs:extension base="Address">
                <xs:sequence><xs:element name="zip" type="xs:int"/></xs:sequence></xs:extension></xs:complexContent></xs:complexType>
              <xs:complexType name="UKAddress"><xs:complexContent><xs:extension base="Address">
                <xs:sequence><xs:element name="zip" type="xs:string"/></xs:sequence></xs:extension></xs:complexContent></xs:complexType>
              <xs:element name="vehicle" type="xs:string" abstract="true"/>
              <xs:element name="car" type="xs:string" substitutionGroup="vehicle"/>
              <xs:element name="bike" type="xs:string" substitutionGroup="vehicle"/>
              <xs:element name="r"><xs:complexType><xs:sequence>
                <xs:element name="e" maxOccurs="unbounded"><xs:complexType><xs:sequence>
                  <xs:element name="day" minOccurs="0"><xs:complexType><xs:simpleContent><xs:extension base="xs:string">
                    <xs:attribute name="format" type="xs:string"/></xs:extension></xs:simpleContent></xs:complexType></xs:element>
                  <xs:element name="text" type="xs:string" minOccurs="0" maxOccurs="unbounded"/>
                  <xs:element name="n" type="xs:int" minOccurs="0" maxOccurs="unbounded"/>
                  <xs:element name="name" type="xs:QName" minOccurs="0"/>
                  <xs:choice minOccurs="0" maxOccurs="unbounded">
                    <xs:element name="card"><xs:complexType><xs:attribute name="number" type="xs:int"/></xs:complexType></xs:element>
                    <xs:element name="cash"><xs:complexType/></xs:element>
                  </xs:choice>
                  <xs:element ref="vehicle" minOccurs="0"/>
                  <xs:element name="address" type="Address" minOccurs="0" maxOccurs="unbounded"/>
                  <xs:element name="note" minOccurs="0"/>
                  <xs:any namespace="##other" processContents="lax" minOccurs="0" maxOccurs="unbounded"/>
                </xs:sequence>
                <xs:attribute name="a" type="xs:string"/><xs:attribute name="b" type="xs:string"/>
                <xs:anyAttribute namespace="##other" processContents="lax"/></xs:complexType></xs:element>
              </xs:sequence></xs:complexType></xs:element>
            </xs:schema>""")))
            .root("r")
            .build();
    private static final HierarchyBuilder BUILDER = HierarchyBuilder.builder(SCHEMA)
            .validate(true)
            .output(OutputOptions.DEFAULT.withIndent(0).withDeclaration(false))
            .build();
    private static final String XSI = "xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"";

    /** Reads one element by a plain path and by one that searches, and requires that the object builds it again. */
    private static <T> T bothWays(Class<T> type, String element) {
        String document = "<r " + XSI + ">" + element + "</r>";
        List<T> read = RecordReader.of(type, SCHEMA, "/r/e").list(Source.ofString(document));

        assertThat(RecordReader.of(type, SCHEMA, "//e").list(Source.ofString(document)))
                .usingRecursiveComparison()
                .isEqualTo(read);
        assertThat(BUILDER.fromRecords("/r/e", read).asString()).isEqualTo(document);
        return read.get(0);
    }

    record Cents(long amount) {}

    static final class CentsText implements ValueFormat.Converter<Cents> {
        @Override
        public Cents parse(String text) {
            return new Cents(new BigDecimal(text).movePointRight(2).longValueExact());
        }

        @Override
        public String print(Cents value) {
            return BigDecimal.valueOf(value.amount(), 2).toPlainString();
        }
    }

    @Test
    void membersAndTypesHaveFormats() {
        @Format(of = Cents.class, converter = CentsText.class)
        record Entry(
                @At("day[@format='102']") @Format("yyyyMMdd")
                LocalDate day,

                List<Cents> texts,
                @Format("#.##0,00") BigDecimal a,
                @Format("MM/yyyy") YearMonth b) {}

        assertThat(bothWays(
                        Entry.class,
                        "<e a=\"1.234,50\" b=\"03/2026\"><day format=\"102\">20260102</day><text>1.05</text></e>"))
                .isEqualTo(new Entry(
                        LocalDate.of(2026, 1, 2),
                        List.of(new Cents(105)),
                        new BigDecimal("1234.50"),
                        YearMonth.of(2026, 3)));
        assertThatThrownBy(() -> RecordReader.of(Entry.class, SCHEMA, "/r/e")
                        .list(Source.ofString("<r><e>\n<text>1.055</text></e></r>")))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("string:2:", "/r/e/text", "Entry.texts", "1.055");
    }

    @Test
    void aTemporalHasAnOffsetJustWhenTheDocumentDoes() {
        record Entry(Temporal a, Temporal b) {}

        Entry entry = bothWays(Entry.class, "<e a=\"2026-01-02+05:00\" b=\"2026-01-03\"/>");

        assertThat(LocalDate.from(entry.a())).isEqualTo("2026-01-02");
        assertThat(ZoneOffset.from(entry.a().plus(1, ChronoUnit.DAYS))).isEqualTo(ZoneOffset.ofHours(5));
        assertThat(entry.b()).isEqualTo(LocalDate.of(2026, 1, 3));
    }

    record Iban(String value) {
        static Iban of(String text) {
            return new Iban(text);
        }

        @Override
        public String toString() {
            return "****";
        }
    }

    record Range(int from, int to) {
        static Range parse(String text) {
            return new Range(Integer.parseInt(text.split("-", 2)[0]), Integer.parseInt(text.split("-", 2)[1]));
        }

        @Override
        public String toString() {
            return from + "-" + to;
        }
    }

    record Quantity(int count) {
        static Quantity valueOf(int count) {
            return new Quantity(count);
        }
    }

    @Test
    void valueClassesWorkByThemselves() {
        record Entry(Iban a, Range b, Quantity n) {}

        assertThat(bothWays(Entry.class, "<e a=\"DE89\" b=\"3-5\"><n>7</n></e>"))
                .isEqualTo(new Entry(new Iban("DE89"), new Range(3, 5), new Quantity(7)));
    }

    enum Side {
        @Code("CRDT")
        CREDIT,
        OTHER;

        @Override
        public String toString() {
            return "Shown to people " + name().charAt(0);
        }
    }

    @Test
    void enumsAreWrittenAsTheirCodeOrNameAndNeverTheirLabel() {
        record Entry(Side a, Side b) {}

        assertThat(bothWays(Entry.class, "<e a=\"CRDT\" b=\"OTHER\"/>")).isEqualTo(new Entry(Side.CREDIT, Side.OTHER));
    }

    @Test
    void setsArraysAndIgnoredMembers() {
        record Entry(
                @Ignore int cached,
                Set<String> texts,
                int[] n,
                @Ignore Thread worker) {}

        Entry entry = bothWays(Entry.class, "<e><text>z</text><text>a</text><n>2</n><n>1</n></e>");

        assertThat(entry.texts()).containsExactly("z", "a");
        assertThat(entry.n()).containsExactly(2, 1);
    }

    static final class Immutable {
        private final String a;
        private final String b;
        private final List<Integer> n;

        Immutable(List<Integer> n, String a, String b) {
            this.a = a;
            this.b = b;
            this.n = List.copyOf(n);
        }

        public String getA() {
            return a;
        }

        public String b() {
            return b;
        }

        public List<Integer> getN() {
            return n;
        }
    }

    static final class Swapped {
        public final String a;
        public final String b;

        Swapped(String second, String first) {
            this.a = first;
            this.b = second;
        }
    }

    @Test
    void immutableClassesAreMadeByTheirConstructor() {
        Immutable read = bothWays(Immutable.class, "<e a=\"1\" b=\"2\"><n>3</n></e>");

        assertThat(List.of(read.getA(), read.b(), read.getN())).containsExactly("1", "2", List.of(3));
        assertThatThrownBy(() -> bothWays(Swapped.class, "<e a=\"1\" b=\"2\"/>"))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("-parameters");
    }

    sealed interface Payment {}

    record Card(int number) implements Payment {}

    @At("cash")
    record Coins() implements Payment {}

    sealed interface Vehicle {}

    record Car(@At(".") String make) implements Vehicle {}

    record Bike(String value) implements Vehicle {}

    sealed interface Place {}

    record Address(String city) implements Place {}

    record UsAddress(String city, int zip) implements Place {}

    @XsiType("UKAddress")
    record British(String zip) implements Place {}

    @Test
    void sealedInterfacesStandForChoicesSubstitutionGroupsAndTypes() {
        record Entry(List<Payment> payments, Vehicle vehicle, List<Place> addresses) {}

        Entry entry = bothWays(
                Entry.class,
                "<e><cash/><card number=\"1\"/><cash/><bike>Dawes</bike><address city=\"Oslo\"/>"
                        + "<address xsi:type=\"UKAddress\"><zip>N1</zip></address>"
                        + "<address xsi:type=\"USAddress\" city=\"Reno\"><zip>89501</zip></address></e>");

        assertThat(entry)
                .isEqualTo(new Entry(
                        List.of(new Coins(), new Card(1), new Coins()),
                        new Bike("Dawes"),
                        List.of(new Address("Oslo"), new British("N1"), new UsAddress("Reno", 89501))));
    }

    sealed interface Abroad {}

    @XsiType("UKAddress")
    record OnlyBritish(@At("zip") String zip) implements Abroad {}

    @Test
    void aTypeWithoutAClassIsABadValue() {
        record Entry(@At("address") Abroad address) {}
        Source source =
                Source.ofString("<r><e><address " + XSI + " xsi:type='USAddress'><zip>1</zip></address></e></r>");
        RecordReader<Entry> reader = RecordReader.of(Entry.class, SCHEMA, "/r/e");

        assertThatThrownBy(() -> reader.list(source)).hasMessageContaining("no class for the xsi:type \"USAddress\"");
        assertThat(reader.with(options -> options.badValues(OnProblem.REJECT))
                        .read(source)
                        .rejects())
                .singleElement()
                .satisfies(reject -> assertThat(reject.location().path()).isEqualTo("/r/e/address"));
    }

    @Test
    void sealedMembersAreReadWithoutASchemaAndBesideValuesFromAbove() {
        record Entry(@At("../@id") String id, @At("address") Abroad address) {}

        assertThat(RecordReader.of(Entry.class, View.rows("/r/e"))
                        .list(Source.ofString("<r id='7' " + XSI
                                + "><e><address xsi:type='UKAddress'><zip>N1</zip></address></e></r>")))
                .containsExactly(new Entry("7", new OnlyBritish("N1")));
    }

    @Test
    void openContentIsKeptAsXmlText() {
        record Entry(
                @At(value = "@*", xml = true) String attributes,
                @At(value = "note", xml = true) String note,
                @At(value = "*", xml = true) List<String> others,
                QName name) {}

        Entry entry = bothWays(
                Entry.class,
                "<e xmlns:x=\"urn:x\" x:k=\"v\"><name xmlns:p=\"urn:p\">p:n</name><note>a <b>&amp;</b></note><x:y>1</x:y></e>");

        assertThat(entry.note()).isEqualTo("a <b>&amp;</b>");
        assertThat(entry.others()).containsExactly("<x:y xmlns:x=\"urn:x\">1</x:y>");
        assertThat(entry.name()).isEqualTo(new QName("urn:p", "n"));
    }

    @Test
    void plainTextDoesNotTurnIntoMarkup() {
        record Entry(String note) {}

        assertThat(BUILDER.fromRecords("/r/e", List.of(new Entry("<b/>"))).asString())
                .contains("&lt;b/");
    }

    @Test
    void theComposerSpellsMembersAsTheBuilderDoes() {
        @At("e")
        record Entry(
                @Format("yyyyMMdd") LocalDate day,
                Side side,
                Iban iban,
                int[] n,
                @Ignore String secret) {}
        Entry entry = new Entry(LocalDate.of(2026, 1, 2), Side.CREDIT, new Iban("DE89"), new int[] {1, 2}, "s");

        assertThat(XmlComposer.root("r")
                        .join("/r", List.of(entry), Fragment.of(Entry.class))
                        .asString()
                        .replaceAll("\\s", ""))
                .endsWith("<r><e><day>20260102</day><side>CRDT</side><iban>DE89</iban><n>1</n><n>2</n></e></r>");
    }

    @Test
    void objectsAreWrittenAsTheyCome() {
        record Entry(long a) {}
        AtomicLong made = new AtomicLong();
        List<Long> madeAtEachWrite = new ArrayList<>();
        Iterable<Entry> entries = () -> LongStream.generate(made::incrementAndGet)
                .limit(100_000)
                .mapToObj(Entry::new)
                .iterator();

        HierarchyBuilder.of(SCHEMA).fromRecords("/r/e", entries).writeTo(new OutputStream() {
            @Override
            public void write(int b) {}

            @Override
            public void write(byte[] bytes, int from, int length) {
                madeAtEachWrite.add(made.get());
            }
        });

        assertThat(madeAtEachWrite.get(0)).isLessThan(50_000);
        assertThat(made).hasValue(100_000);
    }

    @Test
    void errorsInBuildingNameTheRecordAndThePath() {
        record Entry(List<String> n) {}

        assertThatThrownBy(() -> BUILDER.fromRecords("/r/e", List.of(new Entry(List.of("1")), new Entry(List.of("x"))))
                        .asString())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("Record 2", "/r", "Entry.n is \"x\"", "an int");
    }
}
