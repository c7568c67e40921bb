package dev.espalier.assertj;

import dev.espalier.Source;
import dev.espalier.build.Writable;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The entry to Espalier's assertions. Import its {@code assertThat} statically, beside AssertJ's own.
 *
 * <pre>{@code
 * assertThat(rows).hasNoOrphans().at("/orders/order/line").hasRowCount(3).hasValues("@qty", 2, 1, 3);
 * }</pre>
 *
 * <p>An expectation that is not met throws an {@link AssertionError}. One that cannot be read, such as broken CSV or
 * XPath, throws an {@link IllegalArgumentException}.
 */
public final class EspalierAssertions {
    private EspalierAssertions() {}

    /** Starts assertions on a schema. */
    public static SchemaAssert assertThat(@Nullable HierarchicalSchema schema) {
        return new SchemaAssert(schema);
    }

    /** Starts assertions on all the rows of a run. */
    public static RowGroupsAssert assertThat(@Nullable RowGroups rows) {
        return new RowGroupsAssert(rows);
    }

    /** Starts assertions on the rows of one group. */
    public static RowGroupAssert assertThat(@Nullable RowGroup rows) {
        return new RowGroupAssert(rows, null);
    }

    /** Starts assertions on one row. */
    public static RowAssert assertThat(@Nullable Row row) {
        return new RowAssert(row, null);
    }

    /** Writes a built or composed XML document, and starts assertions on it. */
    public static DocumentAssert assertThat(Writable document) {
        return assertThatDocument(document.asString());
    }

    /** Starts assertions on XML text. */
    public static DocumentAssert assertThatDocument(String xml) {
        return new DocumentAssert(Source.ofString(xml));
    }

    /** Starts assertions on an XML file. */
    public static DocumentAssert assertThatDocument(Path file) {
        return new DocumentAssert(Source.of(file));
    }
}
