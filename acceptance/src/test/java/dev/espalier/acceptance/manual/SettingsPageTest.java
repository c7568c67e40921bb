package dev.espalier.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SettingsPageTest {
    @Test
    void theManualListsEverySettingOnce() throws IOException {
        Stream<String> listed = Files.readAllLines(Page.HOME.resolve("docs/settings.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.substring(3, line.indexOf('`', 3)));

        assertThat(listed)
                .containsExactlyInAnyOrderElementsOf(Stream.of(Setting.values())
                        .map(setting -> setting.spelled("-"))
                        .toList());
    }
}
