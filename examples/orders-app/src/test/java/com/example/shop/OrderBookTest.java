package com.example.shop;

import static dev.espalier.assertj.EspalierAssertions.assertThatDocument;

import dev.espalier.baseline.Baseline;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class OrderBookTest {
    private static final Path ORDERS = Path.of("src/test/resources/orders.xml");

    @Test
    void keepsOnlyLargeOrders() {
        assertThatDocument(OrderBook.ordersFrom(new BigDecimal("190"), ORDERS)).hasXPathValues("//@id", "1001");
    }

    /** The first run records the baseline. Keep that file in version control, and later runs are held to it. */
    @Test
    void isNoSlowerThanTheBaseline() {
        Baseline.of(ORDERS)
                .schema(Path.of("src/main/resources/orders.xsd"))
                .iteration(Duration.ofMillis(200))
                .maxSlowdown(3)
                .check(Path.of("orders.baseline"));
    }
}
