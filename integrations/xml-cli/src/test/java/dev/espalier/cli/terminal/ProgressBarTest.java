package dev.espalier.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Source;
import dev.espalier.parse.report.Progress;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgressBarTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLongRunShowsABarOnlyInATerminal(boolean interactive) throws InterruptedException {
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), new PrintWriter(err), interactive);

        try (ProgressBar bar = new ProgressBar(terminal, List.of(Source.ofString("<a/>"), Source.ofString("<b/>")))) {
            Thread.sleep(600); // Short runs show no bar.
            bar.accept(new Progress(1, 2, 5_000_000, 1_234));
        }

        assertThat(err)
                .hasToString(
                        interactive
                                ? "\r\u001B[K[############            ] 1 of 2 files, 5 MB, 1,234 rows\r\u001B[K"
                                : "");
    }
}
