package dev.espalier.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingOptionsTest {
    @TempDir
    Path folder;

    @Test
    void everySettingIsAnOptionOfSomeCommand() {
        String help = Stream.of("flatten", "extract", "build", "load")
                .map(command -> Cli.run(command, "--help").out())
                .collect(Collectors.joining());

        assertThat(Setting.values())
                .allSatisfy(setting -> assertThat(help).containsPattern("--(\\[no-])?" + setting.spelled("-") + "\\b"));
    }

    @ParameterizedTest
    @CsvSource({
        "join --target ~deep.xml --rows ~rows.csv --at /a --element z --out - --schema ~deep.dtd, --max-depth, 40",
        "schema ~deep.dtd, --max-depth, 40",
        "check ~deep.xml, --max-depth, 40",
        "store create ~store deep ~deep.dtd, --max-depth, 40",
        "extract ~two.xml --row /a --column b=b, --first, b",
        "check ~two.xml --schema ~deep.dtd --max-depth 40, --unknown-content reject,",
    })
    void theOptionThatAnErrorAdvisesCuresIt(String command, String advice, String value) throws IOException {
        StringBuilder dtd = new StringBuilder("<!ELEMENT a (e0*, z*)><!ELEMENT z EMPTY><!ELEMENT e25 EMPTY>");
        String deep = "<e25/>";
        for (int level = 24; level >= 0; level--) {
            dtd.append("<!ELEMENT e" + level + " (e" + (level + 1) + "*)>");
            deep = "<e" + level + ">" + deep + "</e" + level + ">";
        }
        Files.writeString(folder.resolve("deep.dtd"), dtd);
        Files.writeString(folder.resolve("deep.xml"), "<a>" + deep + "</a>");
        Files.writeString(folder.resolve("two.xml"), "<a><b>1</b><b>2</b></a>");
        Files.writeString(folder.resolve("rows.csv"), "n\n1\n");

        assertThat(run(command).refusal()).contains("(" + advice + ")").doesNotContain("(setting");
        run(command + " " + advice + (value == null ? "" : " " + value)).succeeded();
    }

    private Cli run(String command) {
        return Cli.run(Stream.of(command.split(" "))
                .map(word -> word.startsWith("~") ? folder.resolve(word.substring(1)) : word)
                .toArray());
    }
}
