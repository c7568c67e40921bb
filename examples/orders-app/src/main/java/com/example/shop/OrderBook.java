package com.example.shop;

import com.example.shop.xml.Line;
import com.example.shop.xml.Order;
import com.example.shop.xml.Orders;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.RecordReader;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaFiles;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Reads and writes orders as the records that the build generates from {@code orders.xsd}. */
public final class OrderBook {
    private static final HierarchicalSchema SCHEMA = HierarchicalSchema.fromXsd(
                    SchemaFiles.onClassPath(OrderBook.class.getClassLoader(), "orders.xsd"))
            .build();
    private static final RecordReader<Orders> READER = RecordReader.of(Orders.class, SCHEMA);
    private static final HierarchyBuilder BUILDER =
            HierarchyBuilder.builder(SCHEMA).validate(true).build();

    private OrderBook() {}

    /** Returns a document with the orders of a file that are worth at least some amount. */
    public static String ordersFrom(BigDecimal amount, Path file) {
        Orders all = READER.list(file).get(0);
        List<Order> large = all.orders().stream()
                .filter(order -> total(order).compareTo(amount) >= 0)
                .toList();
        return BUILDER.fromRecords(List.of(new Orders(large, all.shop()))).asString();
    }

    private static BigDecimal total(Order order) {
        return order.lines().stream().map(OrderBook::total).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static BigDecimal total(Line line) {
        return line.price().value().multiply(BigDecimal.valueOf(Objects.requireNonNullElse(line.qty(), 1)));
    }
}
