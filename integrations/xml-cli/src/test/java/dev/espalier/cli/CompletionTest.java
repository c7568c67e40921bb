package dev.espalier.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "fla, flatten",
        "schema --layout per, per-path per-element",
        "join --orphans s, set-aside",
        "join --nulls n, nil"
    })
    void bashOffersWhatTheCommandTakes(String typed, String offered) throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/bin/bash")), "There is no bash");
        Path script = Files.writeString(
                folder.resolve("completion"), Cli.run("completion").succeeded().out());
        String complete = """
                source "$0"
                COMP_LINE="espalier $1"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_espalier
                echo ${COMPREPLY[@]}""";

        Process bash = new ProcessBuilder("/bin/bash", "-c", complete, script.toString(), typed).start();

        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualTo(offered);
    }

    @Test
    void filesAreOfferedWhereNothingElseIs() {
        assertThat(Cli.run("completion").out()).contains(" -o default ").doesNotContain("+o default");
    }
}
