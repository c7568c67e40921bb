package dev.espalier.build;

import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.build.internal.write.Destination;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import javax.xml.stream.XMLStreamWriter;

/**
 * A document that is ready to be written, as often as you like. Bytes and characters follow the {@link OutputOptions}
 * that it was made with. Every failure is an {@link EspalierException}, a full disk and a closed pipe included.
 */
public abstract class Writable {
    Writable() {}

    /**
     * Writes a file, compressed with gzip if its name ends in {@code .gz}. A failure leaves no partial file and does
     * not touch an existing one.
     */
    public final void writeTo(Path file) {
        write(Destination.of(file));
    }

    /** Writes to a stream, which is flushed and left open. After a failure the root element is left unclosed. */
    public final void writeTo(OutputStream out) {
        write(Destination.of(out));
    }

    /** Writes to a writer, which is flushed and left open. It should encode as the options say. */
    public final void writeTo(Writer out) {
        write(Destination.of(out));
    }

    /**
     * Writes the root element to your own StAX writer, at its current place, and flushes it. Starting and ending the
     * document, the encoding and escaping are then that writer's care.
     */
    public final void writeTo(XMLStreamWriter out) {
        write(Destination.of(out));
    }

    /** Returns the document as text. */
    public final String asString() {
        StringWriter text = new StringWriter();
        writeTo(text);
        return text.toString();
    }

    abstract void write(Destination destination);
}
