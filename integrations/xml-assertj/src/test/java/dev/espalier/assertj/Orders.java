package dev.espalier.assertj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.espalier.parse.Flattener;
import dev.espalier.rows.RowGroups;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The example documents, and a check of a failure's whole text. */
final class Orders {
    static final Path HOME = Path.of(System.getProperty("espalier.home"));
    static final Path XML = HOME.resolve("examples/orders.xml");
    static final HierarchicalSchema SCHEMA =
            HierarchicalSchema.fromXsd(HOME.resolve("examples/orders.xsd")).build();
    static final RowGroups ROWS = Flattener.of(SCHEMA).flatten(XML);

    private Orders() {}

    static void fails(ThrowingCallable assertion, String message) {
        assertThat(failureOf(assertion)).isEqualTo(message);
    }

    static String failureOf(ThrowingCallable assertion) {
        AssertionError failure = catchThrowableOfType(AssertionError.class, assertion);
        assertThat(failure).as("the assertion's failure").isNotNull();
        return failure.getMessage();
    }
}
