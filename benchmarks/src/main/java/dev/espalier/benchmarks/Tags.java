package dev.espalier.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a generated document, and supplies the chance and the size that shape it. Values must be XML text already. */
final class Tags {
    private static final int FLUSH_AT = 1 << 10;

    final SplittableRandom random;
    private final OutputStream out;
    private final long size;
    private final boolean indented;
    private final StringBuilder pending = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    private final Deque<String> open = new ArrayDeque<>();
    private long written;

    Tags(OutputStream out, long size, boolean indented, SplittableRandom random) {
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.size = size;
        this.indented = indented;
        this.random = random;
    }

    /** Returns how many bytes the document still lacks. */
    long remaining() {
        return size - written - pending.length();
    }

    /** Starts an element; the attributes are names and values in turn. */
    Tags open(String name, Object... attributes) {
        start(name, attributes).append('>');
        open.push(name);
        return this;
    }

    Tags close() {
        String name = open.pop();
        indent().append("</").append(name).append('>');
        if (pending.length() > FLUSH_AT) {
            drain();
        }
        return this;
    }

    Tags leaf(String name, Object text, Object... attributes) {
        start(name, attributes)
                .append('>')
                .append(text)
                .append("</")
                .append(name)
                .append('>');
        return this;
    }

    Tags empty(String name, Object... attributes) {
        start(name, attributes).append("/>");
        return this;
    }

    private StringBuilder start(String name, Object... attributes) {
        indent().append('<').append(name);
        for (int i = 0; i < attributes.length; i += 2) {
            pending.append(' ')
                    .append(attributes[i])
                    .append("=\"")
                    .append(attributes[i + 1])
                    .append('"');
        }
        return pending;
    }

    private StringBuilder indent() {
        return indented ? pending.append('\n').append("  ".repeat(open.size())) : pending;
    }

    String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    String words(List<String> vocabulary, int count) {
        return Stream.generate(() -> pick(vocabulary)).limit(count).collect(Collectors.joining(" "));
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private void drain() {
        try {
            byte[] bytes = pending.toString().getBytes(UTF_8);
            out.write(bytes);
            written += bytes.length;
            pending.setLength(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void flush() {
        drain();
        try {
            out.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
