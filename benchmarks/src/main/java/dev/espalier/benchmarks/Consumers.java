package dev.espalier.benchmarks;

import dev.espalier.Column;
import dev.espalier.ValueType;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jmh.infra.Blackhole;

/** Sinks that use what a benchmark produces. */
final class Consumers {
    private Consumers() {}

    /** Reads every value of the document through its typed getter, making the same objects that a data binder does. */
    static RowSink everyValue(Blackhole hole) {
        return borrowing(batch -> {
            List<Column> columns = batch.group().columns();
            for (int column = 0; column < columns.size(); column++) {
                if (batch.mayHaveValues(column) && !columns.get(column).isGenerated()) {
                    consume(batch, column, columns.get(column).type().valueType(), hole);
                }
            }
        });
    }

    private static void consume(RowBatch batch, int column, ValueType type, Blackhole hole) {
        for (int row = batch.nextValue(0, column); row >= 0; row = batch.nextValue(row + 1, column)) {
            switch (type) {
                case STRING -> hole.consume(batch.getString(row, column));
                case INT, LONG -> hole.consume(batch.getLong(row, column));
                default -> hole.consume(batch.get(row, column));
            }
        }
    }

    /** Takes the typed batches as they are, as a columnar target does. */
    static RowSink batches(Blackhole hole) {
        return borrowing(hole::consume);
    }

    private static RowSink borrowing(Consumer<RowBatch> use) {
        return new RowSink() {
            @Override
            public void accept(RowBatch batch) {
                use.accept(batch);
            }

            @Override
            public boolean keepsBatches() {
                return false;
            }
        };
    }
}
