package dev.espalier.build.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.AtomicFile;
import dev.espalier.DocumentHead.LineEnd;
import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import javax.xml.stream.XMLStreamWriter;

/** Where a document goes. */
@FunctionalInterface
public interface Destination {

    /** Lends the body a stream for UTF-8, which it must flush, and the name that errors give the destination. */
    void writeUtf8(Charset encoding, BiConsumer<OutputStream, String> body);

    /** Returns whether a failed write leaves no trace, so that another can follow. */
    default boolean canStartOver() {
        return false;
    }

    /** Lends a writer to the body, which writes the root element, and then finishes the document. */
    default void write(OutputOptions options, Consumer<DocumentWriter> body) {
        writeUtf8(
                options.encoding(),
                (out, name) -> OrderedPieces.lend(
                        options.head().lineEnd() == LineEnd.CRLF ? new CrLfStream(out) : out, name, pieces -> {
                            var writer = new DocumentWriter(pieces, name, options);
                            body.accept(writer);
                            writer.finish();
                        }));
    }

    /** Returns this destination with a byte order mark at its start, if it takes UTF-8 as bytes. */
    default Destination withByteOrderMark() {
        return (encoding, body) -> writeUtf8(encoding, (out, name) -> {
            try {
                out.write((out instanceof Transcoder ? "" : "\uFEFF").getBytes(UTF_8));
            } catch (IOException e) {
                throw EspalierException.io("write", name, e);
            }
            body.accept(out, name);
        });
    }

    /** Returns a file that is written whole or not at all, and compressed if its name ends in {@code .gz}. */
    static Destination of(Path file) {
        boolean gzip = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
        return new Destination() {
            @Override
            public void writeUtf8(Charset encoding, BiConsumer<OutputStream, String> body) {
                AtomicFile.write(file, stored -> {
                    try (OutputStream out =
                            new BufferedOutputStream(gzip ? new GZIPOutputStream(stored) : stored, 1 << 16)) {
                        body.accept(fromUtf8(out, encoding), file.toString());
                    }
                });
            }

            @Override
            public boolean canStartOver() {
                return !AtomicFile.isStream(file);
            }
        };
    }

    /** Returns a stream that is flushed and left open. */
    static Destination of(OutputStream out) {
        return (encoding, body) -> {
            body.accept(fromUtf8(out, encoding), "the stream");
            requireWritten(!(out instanceof PrintStream quiet && quiet.checkError()));
        };
    }

    /** Returns a writer that is flushed and left open. */
    static Destination of(Writer out) {
        return (encoding, body) -> {
            body.accept(new Transcoder(out, encoding), "the writer");
            requireWritten(!(out instanceof PrintWriter quiet && quiet.checkError()));
        };
    }

    /** Returns the current place in a caller's document. */
    static Destination of(XMLStreamWriter out) {
        return new Destination() {
            @Override
            public void writeUtf8(Charset encoding, BiConsumer<OutputStream, String> body) {
                throw new EspalierException("An XMLStreamWriter takes only XML. Choose that format.");
            }

            @Override
            public Destination withByteOrderMark() {
                return this;
            }

            @Override
            public void write(OutputOptions options, Consumer<DocumentWriter> body) {
                var writer = new DocumentWriter(out, options.withEncoding(UTF_8));
                body.accept(writer);
                writer.finish();
            }
        };
    }

    private static OutputStream fromUtf8(OutputStream out, Charset encoding) {
        return encoding.equals(UTF_8)
                ? out
                : new Transcoder(new OutputStreamWriter(out, encoding.newEncoder()), encoding);
    }

    // Print streams, such as System.out, keep their failures to themselves.
    private static void requireWritten(boolean written) {
        if (!written) {
            throw new EspalierException("Cannot write the document: the pipe is closed or the disk is full");
        }
    }
}
