package dev.espalier.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.LimitException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.parse.report.OnProblem;
import dev.espalier.parse.report.Reject;
import dev.espalier.parse.report.Report;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.Layout;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordReaderTest {
    private static final Source SHOP = Source.ofString("""
            <shop>
              <order id="1" status="on-hold"><placed>2024-03-01T10:00:00+01:00</placed>
                <ship_to><city>Oslo</city><zip>0150</zip></ship_to>
                <lines><line sku="a"><price>1.50</price></line><line sku="b"><price>2</price></line></lines>
                <tag>x</tag><tag>y</tag></order>
              <order id="2" status="PAID"><placed>2024-03-02T00:00:00Z</placed></order>
              <name>Corner</name>
            </shop>""");
    private static final HierarchicalSchema SCHEMA =
            HierarchicalSchema.fromSamples(SHOP).build();

    enum Status {
        ON_HOLD,
        PAID
    }

    record Address(String city, String zip) {}

    record Bolt(@At(".") String text) {}

    record Bolt1(@At(".") String text) {}

    @At("/kit")
    record Kit(
            @At("a") Bolt1 second,
            @At("b") List<String> b,
            @At("c") List<String> c,
            @At("d") List<String> d,
            @At("e") List<String> e,
            @At("f") List<String> f,
            @At("g") List<String> g,
            @At("h") List<String> h,
            @At("i") List<String> i,
            @At("j") List<String> j,
            @At("k") Bolt twelfth) {}

    @Test
    void classesWhoseNamesDifferOnlyByANumberKeepTheirOwnRows() {
        Kit kit = RecordReader.of(Kit.class)
                .list(Source.ofString("<kit><a>one</a><k>two</k></kit>"))
                .get(0);

        assertThat(kit.second()).isEqualTo(new Bolt1("one"));
        assertThat(kit.twelfth()).isEqualTo(new Bolt("two"));
    }

    @At("/root")
    record Wanted(@At("wanted") String wanted) {}

    @ParameterizedTest
    @ValueSource(strings = {"\"a\\qb\"", "\"a\nb\"", "[\"\\u12\"]", "{\"deep\": \"open"})
    void aBrokenJsonStringIsRefusedEvenIfNoMemberAsksForIt(String broken) {
        RecordReader<Wanted> reader = RecordReader.of(Wanted.class);

        assertThat(reader.list(Source.ofString("{\"wanted\": \"x\", \"other\": \"fine\"}")))
                .containsExactly(new Wanted("x"));
        assertThatThrownBy(() -> reader.list(Source.ofString("{\"wanted\": \"x\", \"other\": " + broken + "}")))
                .isInstanceOf(SyntaxException.class);
    }

    record Picky(int id) {
        Picky {
            if (id > 1) {
                throw new IllegalStateException("too late");
            }
        }
    }

    @Test
    void whatAConstructorThrowsIsKeptWhenMappingRows() {
        RowGroups rows = Flattener.of(SCHEMA).flatten(SHOP);

        assertThatThrownBy(() -> RecordReader.map(Picky.class, rows.at("/shop/order")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("Row 2")
                .hasCause(new IllegalStateException("too late"));
    }

    record Line(String sku, BigDecimal price) {}

    record Order(
            int id,
            Status status,
            Instant placed,
            Optional<Address> shipTo,
            String shipToCity,
            List<Line> lines,
            List<String> tags) {}

    record Shop(String name, List<Order> orders) {}

    private static final List<Order> ORDERS = List.of(
            new Order(
                    1,
                    Status.ON_HOLD,
                    Instant.parse("2024-03-01T09:00:00Z"),
                    Optional.of(new Address("Oslo", "0150")),
                    "Oslo",
                    List.of(new Line("a", new BigDecimal("1.50")), new Line("b", new BigDecimal("2"))),
                    List.of("x", "y")),
            new Order(
                    2,
                    Status.PAID,
                    Instant.parse("2024-03-02T00:00:00Z"),
                    Optional.empty(),
                    null,
                    List.of(),
                    List.of()));

    @Test
    void groupsMapByNameWithTheirChildren() {
        assertThat(RecordReader.of(Shop.class, SCHEMA).list(SHOP)).containsExactly(new Shop("Corner", ORDERS));
        assertThat(RecordReader.of(Order.class, SCHEMA, "/shop/order")
                        .with(options -> options.batchRows(1))
                        .list(SHOP))
                .isEqualTo(ORDERS);
    }

    @ParameterizedTest
    @EnumSource(Layout.class)
    void flattenedRowsMapTheSame(Layout layout) {
        record Keyed(
                @At("_id") long key,
                @At("@id") String id,
                @At("lines/line/@sku") List<String> skus,
                @At("ship_to") Address to) {}
        RowGroups rows = Flattener.of(SCHEMA.toBuilder().layout(layout).build()).flatten(SHOP);

        List<Keyed> keyed = RecordReader.map(Keyed.class, rows.at("/shop/order"), rows);
        assertThat(keyed.get(0)).isEqualTo(new Keyed(2, "1", List.of("a", "b"), new Address("Oslo", "0150")));
        assertThat(keyed.get(1).to()).isNull();
        if (layout != Layout.PER_ELEMENT) {
            assertThat(RecordReader.map(Order.class, rows.at("/shop/order"), rows))
                    .isEqualTo(ORDERS);
        }
    }

    @Test
    void viewsMapByColumnName() {
        record Summary(long orderId, String shop, List<Double> prices) {}
        View view = View.rows("//order")
                .column("order_id", "@id")
                .column("shop", "../name")
                .column("prices", ".//price")
                .list();
        List<Summary> expected =
                List.of(new Summary(1, "Corner", List.of(1.5, 2.0)), new Summary(2, "Corner", List.of()));

        assertThat(RecordReader.of(Summary.class, view).list(SHOP)).isEqualTo(expected);
        assertThat(RecordReader.map(
                        Summary.class, Flattener.of(view).flatten(SHOP).group("order")))
                .isEqualTo(expected);
    }

    @At("/shop/order")
    public static class Bean {
        @At("@id")
        public int id;

        @At(value = "tag", joined = "+")
        private String tags;

        public void setTags(String tags) {
            this.tags = tags;
        }
    }

    @Test
    void beansMapByFieldsAndSetters() {
        assertThat(RecordReader.of(Bean.class).list(SHOP))
                .extracting(bean -> bean.id + ":" + bean.tags)
                .containsExactly("1:x+y", "2:null");
    }

    @At("/r/p")
    record Part(@At("@n") int n, @At("p") List<Part> parts) {}

    @At("/r/p")
    record Waiting(@At(".") Part part, @At("../late") String late) {}

    @Test
    void recordsMayBeRecursiveAndWaitOnDisk() {
        Source xml = Source.ofString(
                "<r>" + "<p n='1'><p n='2'><p n='3'/></p><p n='4'/></p>".repeat(50) + "<late>z</late></r>");
        Part tree = new Part(1, List.of(new Part(2, List.of(new Part(3, List.of()))), new Part(4, List.of())));

        assertThat(RecordReader.of(Part.class).list(xml)).isEqualTo(Collections.nCopies(50, tree));
        assertThat(RecordReader.of(Waiting.class)
                        .with(options -> options.batchBytes(500).batchRows(3))
                        .list(xml))
                .isEqualTo(Collections.nCopies(50, new Waiting(tree, "z")));
    }

    @Test
    void bindingIsCheckedBeforeAnyRow() {
        record Misspelt(String plced) {}
        record WrongPath(@At("ship_to/ctiy") String city) {}
        record WrongType(LocalDate id) {}
        record Unsupported(Map<String, String> tag) {}
        record Endless(@At(".") Endless again) {}

        assertThatThrownBy(() -> RecordReader.of(Misspelt.class, SCHEMA, "/shop/order"))
                .isInstanceOf(SchemaException.class)
                .hasMessageStartingWith("Misspelt.plced matches nothing in /shop/order. Did you mean \"placed\"?");
        assertThatThrownBy(() ->
                        RecordReader.of(Misspelt.class, View.rows("//order").column("placed", "placed")))
                .hasMessageContaining("Did you mean \"placed\"?");
        assertThatThrownBy(() -> RecordReader.of(Misspelt.class, View.rows("//order")))
                .hasMessageContaining("has no path");
        assertThatThrownBy(() -> RecordReader.of(WrongPath.class, SCHEMA, "/shop/order"))
                .hasMessageContaining("WrongPath.city", "Did you mean \"city\"?");
        assertThatThrownBy(() -> RecordReader.of(WrongType.class, SCHEMA, "/shop/order"))
                .hasMessageContaining("WrongType.id is a LocalDate");
        assertThatThrownBy(() -> RecordReader.of(Unsupported.class, SCHEMA, "/shop/order"))
                .hasMessageContaining("cannot be bound");
        assertThatThrownBy(() -> RecordReader.of(Endless.class, SCHEMA, "/shop/order"))
                .hasMessageContaining("never end");
    }

    @Test
    void valuesThatDoNotFitSayWhichAndWhere() {
        record Zip(@At("ship_to/zip") int zip) {}
        record FirstTag(@At(value = "tag", first = true) Status tag) {}
        record Stamped(@At(".") Instant at) {}

        assertThatThrownBy(
                        () -> RecordReader.of(Zip.class, View.rows("//order")).list(SHOP))
                .isInstanceOf(DataException.class)
                .hasMessage(
                        "string:6:3: At //order, Zip.zip has no value, but its type int cannot be null. Make it Integer or Optional.");
        assertThatThrownBy(() ->
                        RecordReader.of(FirstTag.class, View.rows("//order")).list(SHOP))
                .hasMessageContaining("found \"x\"", "ON_HOLD, PAID");
        assertThatThrownBy(() -> RecordReader.of(Stamped.class, View.rows("/t"))
                        .list(Source.ofString("<t>2024-01-01T00:00:00</t>")))
                .hasMessageContaining("has no offset");
    }

    @Test
    void aStreamReadsOnlyWhatIsAskedForAndClosesItsSource() {
        AtomicInteger open = new AtomicInteger();
        byte[] unfinished = ("<r>" + "<p n='1'><p n='2'/></p>".repeat(5_000)).getBytes(UTF_8);
        Source source = Source.of("big", () -> {
            open.incrementAndGet();
            return new ByteArrayInputStream(unfinished) {
                @Override
                public void close() {
                    open.decrementAndGet();
                }
            };
        });

        try (Stream<Part> parts = RecordReader.of(Part.class).stream(source)) {
            assertThat(parts.limit(2).map(Part::n).toList()).containsExactly(1, 1);
            assertThat(open).hasValue(1);
        }
        assertThat(open).hasValue(0);
    }

    @Test
    void jsonKeysMatchByName() {
        record Person(String firstName, List<Integer> scores) {}
        Source json = Source.ofString("{\"first name\": \"Ada\", \"scores\": [1, null, 3]}");
        assertThat(RecordReader.of(
                                Person.class,
                                HierarchicalSchema.fromSamples(json).build())
                        .list(json))
                .containsExactly(new Person("Ada", Arrays.asList(1, null, 3)));
    }

    /** As xjc generates it, with a computed list besides. */
    public static class Tagged {
        private List<String> tag;

        public List<String> getTag() {
            tag = tag == null ? new ArrayList<>() : tag;
            return tag;
        }

        public List<String> getShouted() {
            return getTag().stream().map(text -> text + "!").toList();
        }
    }

    @Test
    void aListWithOnlyAGetterIsFilledAndAComputedOneIsLeftAlone() {
        RowGroups rows = Flattener.of(SCHEMA).flatten(SHOP);

        assertThat(RecordReader.of(Tagged.class, SCHEMA, "/shop/order").list(SHOP))
                .extracting(Tagged::getTag)
                .containsExactly(List.of("x", "y"), List.of());
        assertThat(RecordReader.map(Tagged.class, rows.at("/shop/order"), rows))
                .extracting(Tagged::getTag)
                .containsExactly(List.of("x", "y"), List.of());
    }

    @Test
    void laterOptionsAddToEarlierOnes() {
        RecordReader<Part> reader = RecordReader.of(Part.class)
                .with(options -> options.limits(ReadLimits.DEFAULT.withMaxNesting(2)))
                .with(options -> options.threads(2));

        assertThatThrownBy(() -> reader.list(Source.ofString("<r><p n='1'><p n='2'/></p></r>")))
                .isInstanceOf(LimitException.class);
    }

    @At("/r/o")
    record Paid(
            @At("@id") int id,
            @At("status") Status status,
            @At("sum") BigDecimal sum) {
        Paid {
            if (id < 0) {
                throw new IllegalArgumentException("negative");
            }
        }
    }

    private static final Source DIRTY = Source.ofString("""
            <r>
            <o id="1"><status>PAID</status><sum>x</sum></o>
            <o id="2"><status>LOST</status><sum>2</sum></o>
            <o id="-3"/>
            <o/>
            </r>""");

    @Test
    void whatDoesNotFitIsSetAsideWithItsLineAndPath() {
        Records<Paid> read = RecordReader.of(Paid.class)
                .with(options -> options.badValues(OnProblem.REJECT))
                .read(DIRTY);

        assertThat(read.list()).containsExactly(new Paid(1, Status.PAID, null), new Paid(2, null, new BigDecimal(2)));
        assertThat(read.rejects())
                .extracting(
                        reject -> reject.location().line(),
                        reject -> reject.location().path(),
                        Reject::text)
                .containsExactly(
                        tuple(2L, "/r/o/sum", "x"),
                        tuple(3L, "/r/o/status", "LOST"),
                        tuple(4L, "/r/o", ""),
                        tuple(5L, "/r/o", ""));
        assertThat(read.report().rows()).isEqualTo(Map.of("Paid", 2L));
        assertThat(read.report().rejects()).isEqualTo(4);
    }

    @Test
    void rejectsOfAStreamNeedAListener() {
        RecordReader<Paid> reader = RecordReader.of(Paid.class).with(options -> options.badValues(OnProblem.REJECT));
        List<Reject> rejects = new ArrayList<>();
        List<Paid> paid = new ArrayList<>();

        Report report = reader.onReject(rejects::add).forEach(List.of(DIRTY), paid::add);

        assertThat(paid).hasSize(2);
        assertThat(rejects).hasSize(4);
        assertThat(report.rejects()).isEqualTo(4);
        assertThatThrownBy(() -> reader.list(DIRTY)).hasMessageContaining("onReject");
    }

    @Test
    void aSkippedSourceGivesNoObjectsEvenIfItIsAStream() {
        byte[] cut = ("<r>" + "<o id='1'/>".repeat(5_000)).getBytes(UTF_8);

        Records<Paid> read = RecordReader.of(Paid.class)
                .with(options -> options.badSources(OnProblem.REJECT))
                .read(List.of(Source.of(new ByteArrayInputStream(cut)), Source.ofString("<r><o id='2'/></r>")));

        assertThat(read.list()).extracting(Paid::id).containsExactly(2);
        assertThat(read.rejects()).hasSize(1);
        assertThat(read.report().skippedSources()).isEqualTo(1);
    }
}
