package dev.espalier.build.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.TagSink;
import dev.espalier.internal.xml.XmlName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.xml.stream.XMLStreamException;

/** Leaves escaping, encoding and writing to a second thread, which starts once a document has filled a tape. */
final class PipedSink implements TagSink, AutoCloseable {
    private static final int TAPES_UNDER_WAY = 3;

    private final TagSink out;
    private final Queue<CompletableFuture<Tape>> playing = new ArrayDeque<>();
    private final ExecutorService player = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "espalier-writer");
        thread.setDaemon(true);
        return thread;
    });
    private Tape tape = new Tape();

    /** Set once a tape has failed or the document is given up, so that nothing more is written. */
    private volatile boolean stopped;

    PipedSink(TagSink out) {
        this.out = out;
    }

    @Override
    public void startTag(XmlName name) throws IOException {
        withRoom(0).about(name).add(Tape.START);
    }

    @Override
    public void namespace(String prefix, String uri) throws IOException, XMLStreamException {
        if (uri.length() > Tape.CHARACTERS) {
            drained().namespace(prefix, uri);
        } else {
            withRoom(uri.length()).about(prefix).add(Tape.NAMESPACE, uri.toCharArray(), 0, uri.length());
        }
    }

    @Override
    public void attribute(XmlName name, char[] value, int start, int length) throws IOException, XMLStreamException {
        if (length > Tape.CHARACTERS) {
            drained().attribute(name, value, start, length);
        } else {
            withRoom(length).about(name).add(Tape.ATTRIBUTE, value, start, length);
        }
    }

    @Override
    public void content() throws IOException {
        withRoom(0).add(Tape.CONTENT);
    }

    @Override
    public void endEmpty() throws IOException {
        withRoom(0).add(Tape.END_EMPTY);
    }

    @Override
    public void endTag(XmlName name) throws IOException {
        withRoom(0).about(name).add(Tape.END);
    }

    @Override
    public void text(char[] text, int start, int length) throws IOException, XMLStreamException {
        if (length > Tape.CHARACTERS) {
            drained().text(text, start, length);
        } else {
            withRoom(length).add(Tape.TEXT, text, start, length);
        }
    }

    @Override
    public void cdata(char[] text, int start, int length) throws IOException, XMLStreamException {
        drained().cdata(text, start, length);
    }

    @Override
    public void aside(Aside aside) throws IOException, XMLStreamException {
        drained().aside(aside);
    }

    @Override
    public void finish() throws IOException, XMLStreamException {
        drained().finish();
    }

    private Tape withRoom(int characters) throws IOException {
        return tape.hasRoom(characters) ? tape : handOver();
    }

    private Tape handOver() throws IOException {
        Tape full = tape;
        playing.add(CompletableFuture.supplyAsync(() -> play(full), player));
        tape = playing.size() > TAPES_UNDER_WAY ? played() : new Tape();
        return tape;
    }

    private Tape play(Tape full) {
        boolean played = false;
        try {
            Tape empty = stopped ? full : full.play(out);
            played = true;
            return empty;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (XMLStreamException e) {
            throw new UncheckedIOException(new IOException(e.getMessage(), e));
        } finally {
            if (!played) {
                stopped = true;
            }
        }
    }

    private Tape played() throws IOException {
        try {
            return playing.remove().join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException io) {
                throw requireNonNull(io.getCause());
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
        }
    }

    /** Writes all that is recorded, and returns the sink for this thread to use. */
    private TagSink drained() throws IOException, XMLStreamException {
        while (!playing.isEmpty()) {
            played();
        }
        tape.play(out);
        return out;
    }

    /** Ends the second thread, which then touches the destination no more. */
    @Override
    public void close() {
        stopped = true;
        playing.forEach(pending -> pending.exceptionally(failure -> tape).join());
        player.shutdown();
    }
}
