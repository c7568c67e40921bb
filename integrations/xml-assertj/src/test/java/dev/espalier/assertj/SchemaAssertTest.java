package dev.espalier.assertj;

import static dev.espalier.assertj.EspalierAssertions.assertThat;
import static dev.espalier.assertj.Orders.SCHEMA;
import static dev.espalier.assertj.Orders.fails;
import static dev.espalier.assertj.Orders.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.SchemaLimits;
import dev.espalier.ValueType;
import dev.espalier.schema.HierarchicalSchema;
import org.junit.jupiter.api.Test;

class SchemaAssertTest {
    @Test
    void whatIsTruePasses() {
        assertThat(SCHEMA)
                .hasGroups("orders", "order", "line")
                .hasGroup("line")
                .hasGroup("/orders/order")
                .hasColumns("/orders/order/line", "qty", "item", "price", "price_currency")
                .hasColumnAt("/orders/order/@id", "id", ValueType.LONG)
                .hasNoWarnings();
    }

    @Test
    void namesFailWithADiff() {
        fails(() -> assertThat(SCHEMA).hasGroups("orders", "order", "item"), """
                The groups differ (- expected, + actual):
                  orders
                  order
                - item
                + line""");
        fails(
                () -> assertThat(SCHEMA).hasColumns("orders"),
                "The columns of orders differ (- expected, + actual):\n+ shop");
    }

    @Test
    void whatIsMissingOrOtherwiseFails() {
        assertThat(failureOf(() -> assertThat(SCHEMA).hasGroup("lines"))).contains("Did you mean \"line\"?");
        assertThat(failureOf(() -> assertThat(SCHEMA).hasGroup("/orders/100%"))).contains("100%");
        assertThat(failureOf(() -> assertThat((HierarchicalSchema) null).hasNoWarnings()))
                .contains("not to be null");
        fails(
                () -> assertThat(SCHEMA).hasColumnAt("/orders/order/@id", "id", ValueType.INT),
                "Expected /orders/order/@id to go to id (INT), but it goes to id (LONG)");
        fails(
                () -> assertThat(SCHEMA).hasColumnAt("/orders/order/@id", "key", ValueType.LONG),
                "Expected /orders/order/@id to go to key (LONG), but it goes to id (LONG)");
    }

    @Test
    void aWarningFails() {
        HierarchicalSchema large = SCHEMA.toBuilder()
                .limits(SchemaLimits.DEFAULT.withWarningOver(1, 1))
                .build();
        fails(
                () -> assertThat(large).hasNoWarnings(),
                "The warnings differ (- expected, + actual):\n+ "
                        + large.warnings().get(0));
    }
}
