package dev.espalier.parse.internal.views;

import dev.espalier.internal.binding.ObjectMaker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as it is asked for. Tables nest, and may nest in themselves, so each is known by its identity and its columns
 * may be added to until it is compiled.
 *
 * @param maker makes an object of each row, from all the columns but the last, which tells the row's place
 */
public record TableSpec(
        String name, List<ColumnSpec> columns, @Nullable ObjectMaker maker) {
    public TableSpec(String name, List<ColumnSpec> columns) {
        this(name, columns, null);
    }
}
