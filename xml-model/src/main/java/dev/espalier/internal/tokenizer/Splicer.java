package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.aalto.in.XmlScanner;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.internal.xml.MarkupBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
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
    public record Mark(long offset, Location place, long tags) {}

    /**
     * What the meaning of a stretch depends on, as far as XML goes.
     *
     * @param depth the number of open elements
     * @param namespaces the namespace of each prefix
     */
    public record Context(int depth, Map<String, String> namespaces) {}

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
            return scanner().getEndingByteOffset() + input.skipped();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("An eager tokenizer has finished its token", e);
        }
    }

    /** Returns the place just after the current tag. */
    public Mark mark() {
        return new Mark(
                offset(),
                reading.positions.of(scanner().getCurrentLineNr(), scanner().getCurrentColumnNr()),
                guard.tags());
    }

    /** Returns the number of open elements. */
    public int depth() {
        return guard.depth();
    }

    public Context context() {
        return new Context(guard.depth(), guard.namespaces());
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

    /**
     * Opens a reader at an offset of the same document, under made-up ancestors that provide a context. It is at the
     * innermost of their start tags. Any thread may call this.
     */
    public XmlReader readFrom(long offset, Context context) {
        XmlReader reader = new XmlReader(
                reading.factories.tokenize(
                        Source.of(source.name(), () -> {
                            InputStream rest = source.open();
                            try {
                                rest.skipNBytes(offset);
                                return new SequenceInputStream(new ByteArrayInputStream(ancestors(context)), rest);
                            } catch (IOException e) {
                                rest.close();
                                throw e;
                            }
                        }),
                        true),
                false);
        try {
            for (int i = 0; i < context.depth(); i++) {
                reader.next();
            }
            return reader;
        } catch (EspalierException e) {
            reader.close();
            throw e;
        }
    }

    private static byte[] ancestors(Context context) {
        MarkupBuffer tags = new MarkupBuffer(false).markup("<_");
        context.namespaces().forEach(tags::declaration);
        return tags.markup(">" + "<_>".repeat(context.depth() - 1))
                .take()
                .toString()
                .getBytes(UTF_8);
    }

    /**
     * Jumps over a stretch that another reader has read from one mark to another. Returns false, and stays, if the
     * stretch would take the document past a limit, which must then be reported from its exact place.
     */
    public boolean jump(Splicer other, Mark from, Mark to) {
        if (!guard.absorb(other.guard, to.tags() - from.tags())) {
            return false;
        }
        Location here = mark().place();
        long lines = to.place().line() - from.place().line();
        long column = to.place().column()
                + (lines > 0 ? 0 : here.column() - from.place().column());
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
