package dev.espalier.assertj;

import static dev.espalier.assertj.EspalierAssertions.assertThat;
import static dev.espalier.assertj.EspalierAssertions.assertThatDocument;

import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.build.Fragment;
import dev.espalier.build.XmlComposer;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import org.junit.jupiter.api.Test;

class OrdersTest {
    private static final String ORDERS = """
            <orders>
              <order id="1">
                <line qty="2"><item>Lens cap, 49 mm</item><price>4.50</price></line>
                <line qty="1"><item>Tele lens</item><price>189.00</price></line>
              </order>
              <order id="2">
                <line qty="3"><item>Film</item></line>
              </order>
            </orders>""";

    private final HierarchicalSchema schema =
            HierarchicalSchema.fromSamples(Source.ofString(ORDERS)).build();
    private final RowGroups rows = Flattener.of(schema).flatten(Source.ofString(ORDERS));

    @Test
    void pricesAreDecimals() {
        assertThat(schema)
                .hasGroups("orders", "order", "line")
                .hasColumnAt("/orders/order/line/price", "price", ValueType.DECIMAL);
    }

    @Test
    void linesBelongToTheirOrders() {
        assertThat(rows).hasNoOrphans().at("/orders/order/line").isEqualToCsv("""
                qty, item,              price
                2,   "Lens cap, 49 mm", 4.50
                1,   Tele lens,         189.00
                3,   Film,
                """);
        assertThat(rows).group("order").rowWhere("id", 2).children("line").hasValues("item", "Film");
    }

    @Test
    void pricedLinesBecomeAPriceList() {
        RowGroup priced = rows.group("line").filter(line -> !line.isNull("price"));

        XmlComposer prices = XmlComposer.root("prices")
                .join(
                        "/prices",
                        priced,
                        Fragment.element("offer").attribute("item").attribute("price"));

        assertThat(prices).hasXPathValue("sum(//@price)", "193.5").isEquivalentTo("""
                <prices>
                  <offer item="Lens cap, 49 mm" price="4.50"/>
                  <offer item="Tele lens" price="189.00"/>
                </prices>""");
    }

    @Test
    void nothingIsLost() {
        assertThatDocument(ORDERS).survivesRoundTrip(schema);
    }
}
