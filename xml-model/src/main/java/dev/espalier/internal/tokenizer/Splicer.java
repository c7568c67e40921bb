package dev.espalier.internal.tokenizer;

import static java.util.Objects.requireNonNull;

import com.fasterxml.aalto.in.XmlScanner;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.Map;
import javax.xml.stream.XMLStreamException;

/**
 * Lets a reader jump over stretches of its document that other readers have read. The tokenizer never learns of it: its
 * input is held at the start of a stretch and, if it has just finished an end tag there, goes on at the stretch's end.
 */
public final class Splicer {
    /**
     * A place just after a tag.
     *
     * @param offset in bytes from the start of the source
     * @param tags how many tags the reader has had
     */
    public record Mark(long offset, long line, long column, long tags, Charset encoding) {}

    private final Tokenization reading;
    private final Source source;
    private final MeteredInput input;
    private final Guard guard;

    Splicer(Tokenization reading) {
        this.reading = reading;
        this.source = reading.source;
        this.input = reading.input;
        this.guard = reading.guard;
    }

    /** Returns whether Aalto is reading. Only it can tell offsets, so nothing else here may be called otherwise. */
    public boolean isUsable() {
        return reading.aalto() != null;
    }

    private XmlScanner scanner() {
        return requireNonNull(reading.aalto()).getScanner();
    }

    /** Returns the offset just after the current tag. */
    public long offset() {
        try {
            return scanner().getEndingByteOffset() + requireNonNull(reading.aalto()).origin + input.skipped();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("An eager tokenizer has finished its token", e);
        }
    }

    /** Returns the place just after the current tag. */
    public Mark mark() {
        return new Mark(
                offset(),
                reading.positions.lineOf(scanner().getCurrentLineNr()),
                reading.positions.columnOf(
                        scanner().getCurrentLineNr(), scanner().getCurrentColumnNr()),
                guard.tags(),
                encoding());
    }

    public Source source() {
        return source;
    }

    /** Returns the number of open elements. */
    public int depth() {
        return guard.depth();
    }

    /** Returns the namespace of each prefix that is in scope. */
    public Map<String, String> namespaces() {
        return guard.namespaces();
    }

    public Charset encoding() {
        return requireNonNull(requireNonNull(reading.aalto()).plainEncoding());
    }

    public boolean isMultiDocument() {
        return source.framing().isMultiDocument();
    }

    /** Returns an offset that the tokenizer has not read past. */
    public long readUpTo() {
        return input.count();
    }

    /** Makes the input stop at an offset until the tokenizer needs more. */
    public void holdAt(long offset) {
        input.holdAt(offset);
    }

    /** Returns whether the current tag ends at an offset and the tokenizer has seen nothing after it. */
    public boolean isHeldAt(long offset) {
        return offset() == offset && input.count() == offset;
    }

    /** Opens a reader on some made-up markup and then the same source from an offset. Any thread may call this. */
    public XmlReader readFrom(long offset, String markup, Charset encoding, boolean wholeDocuments) {
        String declared = "<?xml version='1.0' encoding='" + encoding + "'?>" + markup;
        Source stretch = Source.of(source.name(), () -> {
            InputStream rest = source.open();
            try {
                rest.skipNBytes(offset);
                return new SequenceInputStream(new ByteArrayInputStream(declared.getBytes(encoding)), rest);
            } catch (IOException e) {
                rest.close();
                throw e;
            }
        });
        return new XmlReader(
                wholeDocuments
                        ? reading.origin.tokenize(stretch.framed(source.framing()), true)
                        : reading.factories.tokenize(stretch, true),
                false);
    }

    /**
     * Jumps over a stretch that another reader has read from one mark to another. Returns false, and stays, if the
     * stretch would take the document past a limit, which must then be reported from its exact place, or if it ends in
     * a document with another encoding.
     */
    public boolean jump(Splicer other, Mark from, Mark to) {
        if (!to.encoding().equals(encoding()) || !guard.absorb(other.guard, to.tags() - from.tags())) {
            return false;
        }
        Mark here = mark();
        long lines = to.line() - from.line();
        long column = to.column() + (lines > 0 ? 0 : here.column() - from.column());
        try {
            input.jump(to.offset() - from.offset());
        } catch (IOException e) {
            throw EspalierException.io("read", source, e);
        }
        reading.positions.continueAt(
                new Location(source.name(), here.line() + lines, column, ""),
                scanner().getCurrentLineNr(),
                scanner().getCurrentColumnNr());
        return true;
    }
}
