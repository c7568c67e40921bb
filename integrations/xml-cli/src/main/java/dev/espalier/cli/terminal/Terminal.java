package dev.espalier.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.EspalierException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The standard streams.
 *
 * @param out for results; unlike {@code System.out}, it throws when a pipe is closed or a disk is full
 * @param err for progress, warnings and errors
 * @param interactive whether a person is watching {@code err}
 */
public record Terminal(InputStream in, OutputStream out, PrintWriter err, boolean interactive) {
    private static final int LISTED = 5;

    /** Writes a result. */
    public void print(String text) {
        try {
            out.write(text.getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            throw EspalierException.io("write", "standard output", e);
        }
    }

    /** Tells the user something that is no result. */
    public void note(String line) {
        err.println(line);
        err.flush();
    }

    /** Tells the user the first few of some names, if there are any. */
    public void noteAny(String heading, List<String> names) {
        if (!names.isEmpty()) {
            note(heading
                    + names.stream().limit(LISTED).collect(Collectors.joining(", "))
                    + (names.size() > LISTED ? " and " + (names.size() - LISTED) + " more" : ""));
        }
    }
}
