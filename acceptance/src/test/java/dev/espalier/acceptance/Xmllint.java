package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** libxml2's command, as an oracle that shares no code with the JDK. A test that needs it is skipped without it. */
final class Xmllint {
    private static final Pattern FAULT = Pattern.compile("(?m)^.*?:(\\d+): (?:element \\S+ )?Schemas validity error");

    private Xmllint() {}

    /** Returns the line of each fault of a document. */
    static List<Long> faultLines(Path xsd, Path document) {
        String output = run(true, "--noout", "--nonet", "--schema", xsd, document);
        if (!output.contains(" validates") && !output.contains(" fails to validate")) {
            throw new AssertionError(output);
        }
        return FAULT.matcher(output)
                .results()
                .map(fault -> Long.valueOf(fault.group(1)))
                .sorted()
                .toList();
    }

    /** Returns what the command prints, without its warnings. */
    static String output(Object... arguments) {
        return run(false, arguments);
    }

    private static String run(boolean withErrors, Object... arguments) {
        Process process;
        try {
            process = new ProcessBuilder(Stream.concat(
                                    Stream.of("xmllint"), Stream.of(arguments).map(String::valueOf))
                            .toList())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .redirectErrorStream(withErrors)
                    .start();
        } catch (IOException absent) {
            return abort("xmllint is not installed");
        }
        try {
            return new String(process.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
