package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs the command in this JVM, as a shell would. */
record Cli(int status, String out, String err) {
    static final Path HOME = Path.of(System.getProperty("espalier.home"));

    /** Runs the command; each argument is passed as its {@code toString}. */
    static Cli run(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        int status = Main.run(
                InputStream.nullInputStream(),
                out,
                new PrintWriter(err),
                Stream.of(args).map(Object::toString).toArray(String[]::new));
        return new Cli(status, out.toString(UTF_8), err.toString());
    }

    /** Returns a folder or file of the corpus, and skips the test if there is no corpus. */
    static Path corpus(String name) {
        Path corpus = Path.of(System.getProperty("espalier.corpus"));
        assumeTrue(Files.isDirectory(corpus), "The corpus is absent: " + corpus);
        return corpus.resolve(name);
    }

    Cli succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    /** Checks that the input was refused, and returns the message. */
    String refusal() {
        assertThat(status).as(err).isEqualTo(1);
        assertThat(err).doesNotContain("Internal error", "\tat ");
        return err;
    }
}
