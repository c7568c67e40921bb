package dev.espalier.parse.internal.views;

import dev.espalier.parse.internal.objects.ObjectSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as it is asked for. Tables nest, and may nest in themselves, so each is known by its identity and its columns
 * may be added to until it is compiled.
 *
 * @param objects how rows become objects, if they do
 */
public record TableSpec(
        String name, List<ColumnSpec> columns, @Nullable ObjectSpec objects) {
    public TableSpec(String name, List<ColumnSpec> columns) {
        this(name, columns, null);
    }
}
