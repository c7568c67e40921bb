package dev.espalier.cli.terminal;

import dev.espalier.Source;
import dev.espalier.parse.report.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Shows how far a run is, on one line of a terminal. Anywhere else, and for short runs, it shows nothing. */
public final class ProgressBar implements Consumer<Progress>, AutoCloseable {
    private static final int WIDTH = 24;
    private static final long FIRST_DELAY = Duration.ofMillis(500).toNanos();
    private static final long INTERVAL = Duration.ofMillis(100).toNanos();
    private static final String CLEAR_LINE = "\r\u001B[K";

    /** So many files show progress by their number, and opening each for its size would delay the start. */
    private static final int MANY_FILES = 100;

    private final Terminal terminal;
    /** The size of all the inputs, or 0 if they are many, or that of a pipe or a compressed one is missing. */
    private final long totalBytes;

    private long nextDraw = System.nanoTime() + FIRST_DELAY;
    private boolean drawn;

    public ProgressBar(Terminal terminal, List<Source> sources) {
        this.terminal = terminal;
        boolean measurable = terminal.interactive()
                && sources.size() < MANY_FILES
                && sources.stream().allMatch(source -> source.file().isPresent());
        this.totalBytes = measurable
                ? sources.stream()
                        .mapToLong(
                                source -> source.file().orElseThrow().toFile().length())
                        .sum()
                : 0;
    }

    @Override
    public void accept(Progress progress) {
        if (progress.sourcesDone() == progress.sources()) {
            // Whatever is printed next starts on a clean line.
            close();
            return;
        }
        if (!terminal.interactive() || System.nanoTime() - nextDraw < 0) {
            return;
        }
        nextDraw = System.nanoTime() + INTERVAL;
        drawn = true;
        double share = totalBytes > 0
                ? (double) progress.bytes() / totalBytes
                : (double) progress.sourcesDone() / progress.sources();
        int filled = (int) (Math.min(1, share) * WIDTH);
        terminal.err()
                .print(CLEAR_LINE
                        + String.format(
                                Locale.ROOT,
                                "[%s%s] %,d of %,d files, %,d MB, %,d rows",
                                "#".repeat(filled),
                                " ".repeat(WIDTH - filled),
                                progress.sourcesDone(),
                                progress.sources(),
                                progress.bytes() / 1_000_000,
                                progress.rows()));
        terminal.err().flush();
    }

    @Override
    public void close() {
        if (drawn) {
            drawn = false;
            terminal.err().print(CLEAR_LINE);
            terminal.err().flush();
        }
    }
}
