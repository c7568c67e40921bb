package dev.espalier.assertj;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ManualTest {
    @Test
    void theManualShowsATestThatRuns() throws IOException {
        String test = Files.readString(
                Orders.HOME.resolve("integrations/xml-assertj/src/test/java/dev/espalier/assertj/OrdersTest.java"));
        assertThat(Files.readString(Orders.HOME.resolve("docs/testing.md")))
                .contains(test.substring(test.indexOf("import ")));
    }
}
