package dev.espalier.build;

import static dev.espalier.schema.ElementSpec.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.At;
import dev.espalier.DataException;
import dev.espalier.OutputOptions;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.schema.HierarchicalSchema;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RecordFragmentTest {
    private static final OutputOptions BARE = OutputOptions.DEFAULT.withDeclaration(false);

    record Part(@At("@sku") String sku, @At("part") List<Part> parts) {}

    record Address(@At("@city") String city, @At(".") String street) {}

    @At("/shop/order[@kind='web']")
    record Order(
            @At("@id") int id,
            @At("buyer/name") String buyer,
            @At("buyer/@vat") String vat,
            @At("ref[@by='us']") String ours,
            @At("ref[@by='them']") String theirs,
            Optional<Address> to,
            @At("days/day") List<LocalDate> days,
            @At("part") List<Part> parts) {}

    private static final Order FULL = new Order(
            1,
            "A & B",
            "DE1",
            "o",
            "t",
            Optional.of(new Address("Ulm", "Weg 1")),
            List.of(LocalDate.of(2024, 2, 29), LocalDate.of(2024, 3, 1)),
            List.of(new Part("a", List.of(new Part("b", List.of()))), new Part("c", List.of())));
    private static final Order BLANK = new Order(2, null, null, null, null, Optional.empty(), List.of(), null);

    private static String xml(Fragment fragment, Object row) {
        return XmlComposer.root(fragment, row).output(BARE).asString();
    }

    @Test
    void pathsSayWhereMembersGoAndNullsLeaveNothing() {
        assertThat(XmlComposer.root("shop")
                        .join("/shop", List.of(FULL, BLANK), Fragment.of(Order.class))
                        .output(BARE.withIndent(2))
                        .asString())
                .isEqualTo("""
                <shop>
                  <order kind="web" id="1">
                    <buyer vat="DE1">
                      <name>A &amp; B</name>
                    </buyer>
                    <ref by="us">o</ref>
                    <ref by="them">t</ref>
                    <to city="Ulm">Weg 1</to>
                    <days>
                      <day>2024-02-29</day>
                      <day>2024-03-01</day>
                    </days>
                    <part sku="a">
                      <part sku="b"/>
                    </part>
                    <part sku="c"/>
                  </order>
                  <order kind="web" id="2"/>
                </shop>
                """);
    }

    @Test
    void valuesOfAncestorsAreKeysAndItemsCanBeParents() {
        @At("//note")
        record Note(@At("../@sku") String sku, @At(".") String text) {}

        assertThat(XmlComposer.root(Fragment.of(Order.class), FULL)
                        .join(
                                "/order[days='2024-02-292024-03-01']//part[@sku=$sku]",
                                List.of(new Note("b", "bent")),
                                Fragment.of(Note.class))
                        .asString())
                .endsWith("<part sku=\"a\"><part sku=\"b\"><note>bent</note></part></part><part sku=\"c\"/></order>");
    }

    @Test
    void positionsAndNullItemsKeepTheirPlaces() {
        @At(value = "/p:a", namespaces = "p=urn:p")
        record Lines(
                @At("p:line[2]") String second,
                @At("p:line[1]") String first,
                @At("n") List<Integer> numbers,
                @At("k/@v") List<String> keys) {}

        assertThat(xml(Fragment.of(Lines.class), new Lines("2nd", null, Arrays.asList(null, 7), List.of("x", "y"))))
                .isEqualTo(
                        "<p:a xmlns:p=\"urn:p\"><p:line/><p:line>2nd</p:line><n xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\""
                                + " xsi:nil=\"true\"/><n>7</n><k v=\"x\"/><k v=\"y\"/></p:a>");
        assertThat(xml(Fragment.of(Lines.class), new Lines(null, null, null, null)))
                .isEqualTo("<p:a xmlns:p=\"urn:p\"/>");
    }

    @Test
    void aSchemaPutsMembersInItsOrder() {
        record Late(String c, @At("a") List<String> items) {}
        HierarchicalSchema schema = HierarchicalSchema.define(element("r")
                        .child(element("a").repeating().text(ValueType.STRING))
                        .child("b", ValueType.STRING)
                        .child("c", ValueType.STRING))
                .build();

        assertThat(XmlComposer.root(Fragment.of("r", Late.class), new Late("3", List.of("1")))
                        .join("/r", List.of("2"), Fragment.element("b").text(Value.row()))
                        .schema(schema)
                        .output(BARE)
                        .asString())
                .isEqualTo("<r><a>1</a><b>2</b><c>3</c></r>");
    }

    @Test
    void faultsNameTheItem() {
        List<Part> parts = new ArrayList<>(List.of(new Part("a", List.of()), new Part("\0", List.of())));
        Part whole = new Part("w", parts);
        Fragment fragment = Fragment.of("part", Part.class);

        assertThatThrownBy(() -> xml(fragment, whole))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("The root's row, item 2 of \"parts\", column \"sku\": The value holds U+0000");
        parts.set(1, whole);
        assertThatThrownBy(() -> xml(fragment, whole))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("An object contains itself");
    }

    @Test
    void pathsThatDoNotSayWhereAValueGoesAreRefused() {
        record Anywhere(@At(".//a") String a) {}
        record Twice(@At("a") String one, @At("a[1]") String other) {}
        record Overlap(
                @At("a") List<String> all, @At("a/@id") String id) {}

        assertThatThrownBy(() -> Fragment.of(Part.class)).hasMessageStartingWith("Part has no @At");
        assertThatThrownBy(() -> Fragment.of("r", Anywhere.class))
                .hasMessageContainingAll("Anywhere.a", "without // or *");
        assertThatThrownBy(() -> Fragment.of("r", Twice.class)).hasMessageContaining("already gives that text");
        assertThatThrownBy(() -> Fragment.of("r", Overlap.class))
                .isInstanceOf(SchemaException.class)
                .hasMessageContaining("Overlap.id");
    }
}
