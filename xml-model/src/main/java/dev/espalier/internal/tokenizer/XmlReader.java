package dev.espalier.internal.tokenizer;

import com.fasterxml.aalto.UncheckedStreamException;
import com.fasterxml.aalto.stax.StreamReaderImpl;
import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.NameIndex;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.DTDInfo;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Moves through the events of whichever tokenizer the {@link Prolog} chooses, and has the {@link Guard} see each. */
public final class XmlReader extends CurrentEvent {

    /** Which text a caller wants to see. */
    private enum Text {
        ALL,
        NOT_BLANK,
        NONE
    }

    private final XmlInput factories;
    private final Source source;
    private final MeteredInput input;
    private final Guard guard;
    private final Prolog prolog;
    private boolean inProlog = true;

    private @Nullable Splicer splicer;

    private @Nullable List<Aside> asides;

    XmlReader(XmlInput factories, Source source, MeteredInput input) {
        this.factories = factories;
        this.source = source;
        this.input = input;
        this.guard = new Guard(factories.limits(), input, this::location);
        this.prolog = new Prolog(factories, input, this);
    }

    /** Makes {@link #next()} add what it passes over to a list, which the caller empties. Call it before reading. */
    public XmlReader keepAsidesIn(List<Aside> list) {
        asides = list;
        return this;
    }

    /** Returns whether the source is a file or bytes, which can be read from any offset, and is larger than a size. */
    public boolean isLargerThan(long bytes) {
        long size = source.file().map(file -> file.toFile().length()).orElse(input.knownSize());
        return size > bytes && size != Long.MAX_VALUE && source.isRepeatable() && !source.isDecoded();
    }

    /** Returns the means to read the rest in pieces, once the root has begun, if Aalto reads it. */
    public Optional<Splicer> splicer() {
        if (splicer == null && tokenizer instanceof StreamReaderImpl aalto) {
            splicer = new Splicer(factories, source, aalto, input, guard);
        }
        return Optional.ofNullable(splicer);
    }

    @Override
    public int next() {
        return next(Text.ALL);
    }

    @Override
    public int nextNotBlank() {
        return next(Text.NOT_BLANK);
    }

    @Override
    public int nextTag() {
        return next(Text.NONE);
    }

    private int next(Text wanted) {
        try {
            return inProlog ? readProlog() : nextEvent(wanted);
        } catch (XMLStreamException | IOException | RuntimeException e) {
            // Tokenizers also throw unchecked exceptions on some broken input.
            return endOrFail(e);
        }
    }

    @Override
    public int nextChild(NameIndex wanted) {
        XMLStreamReader2 from = tokenizer;
        try {
            for (int skipped = 0; skipped >= 0; ) {
                int event = from.next();
                if (event == XMLStreamConstants.START_ELEMENT) {
                    startTag(from);
                    int slot = skipped++ == 0 ? wanted.slotOf(from.getLocalName()) : NameIndex.ABSENT;
                    if (slot != NameIndex.ABSENT) {
                        return slot;
                    }
                } else if (event == XMLStreamConstants.END_ELEMENT) {
                    guard.endTag();
                    skipped--;
                } else {
                    takes(from, event, Text.NONE);
                }
            }
            return NameIndex.ABSENT;
        } catch (XMLStreamException | RuntimeException e) {
            throw failure(e);
        }
    }

    private int endOrFail(Exception cause) {
        if (inProlog && !(cause instanceof EspalierException) && Diagnosis.isBlank(input, factories.limits())) {
            return END_OF_INPUT;
        }
        throw failure(cause);
    }

    private int nextEvent(Text wanted) throws XMLStreamException {
        XMLStreamReader2 from = tokenizer;
        while (true) {
            int event = from.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return startTag(from);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                guard.endTag();
                return END;
            } else if (takes(from, event, wanted)) {
                return TEXT;
            } else if (event == XMLStreamConstants.END_DOCUMENT) {
                return END_OF_INPUT;
            }
        }
    }

    /** Checks an event that is no tag, and returns whether it is text that is wanted. */
    private boolean takes(XMLStreamReader2 from, int event, Text wanted) throws XMLStreamException {
        if (event == XMLStreamConstants.CHARACTERS && wanted == Text.NONE && !guard.expandsEntities()) {
            // Half of an indented document's events. Aalto passes over such text as a part of the next token.
            return false;
        }
        guard.moved();
        if (event != XMLStreamConstants.CHARACTERS
                && event != XMLStreamConstants.CDATA
                && event != XMLStreamConstants.SPACE) {
            passOver(event);
            return false;
        }
        // Aalto decodes text only when asked about it, which must happen here, where its failures are caught.
        if (!guard.text(from) || wanted == Text.NONE || (wanted == Text.NOT_BLANK && from.isWhiteSpace())) {
            return false;
        }
        guard.valueSize(from.getTextLength());
        return true;
    }

    private void passOver(int event) throws XMLStreamException {
        if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
            guard.name(tokenizer.getPITarget());
        } else if (event == XMLStreamConstants.DTD) {
            guard.doctype();
        }
        keepAside();
    }

    void keepAside() throws XMLStreamException {
        Aside aside = asides == null ? null : aside();
        if (asides != null && aside != null) {
            guard.kept(aside.text().length());
            asides.add(aside);
        }
    }

    /** Returns the current event of the tokenizer, or null if it is no aside. */
    private @Nullable Aside aside() throws XMLStreamException {
        return switch (tokenizer.getEventType()) {
            case XMLStreamConstants.COMMENT -> new Aside(Aside.Kind.COMMENT, "", tokenizer.getText());
            case XMLStreamConstants.PROCESSING_INSTRUCTION ->
                new Aside(Aside.Kind.INSTRUCTION, tokenizer.getPITarget(), Objects.toString(tokenizer.getPIData(), ""));
            case XMLStreamConstants.DTD -> new Aside(Aside.Kind.DOCTYPE, "", doctype(tokenizer.getDTDInfo()));
            default -> null;
        };
    }

    private static String doctype(DTDInfo dtd) {
        StringBuilder text = new StringBuilder("<!DOCTYPE ").append(dtd.getDTDRootName());
        String publicId = dtd.getDTDPublicId();
        String systemId = dtd.getDTDSystemId();
        if (systemId != null && !systemId.isEmpty()) {
            char quote = systemId.contains("\"") ? '\'' : '"';
            text.append(publicId == null || publicId.isEmpty() ? " SYSTEM " : " PUBLIC \"" + publicId + "\" ");
            text.append(quote).append(systemId).append(quote);
        }
        String subset = dtd.getDTDInternalSubset();
        return text + (subset == null || subset.isEmpty() ? ">" : " [" + subset + "]>");
    }

    private int startTag(XMLStreamReader2 tag) {
        attributeCount = tag.getAttributeCount();
        guard.startTag(tag, attributeCount);
        return START;
    }

    private int readProlog() throws XMLStreamException, IOException {
        int event = prolog.aaltoReachesRoot(asides != null) ? startTag(tokenizer) : readWithWoodstox();
        inProlog = false;
        input.forgetStart();
        return event;
    }

    private int readWithWoodstox() throws XMLStreamException, IOException {
        if (asides != null) {
            asides.clear();
        }
        prolog.startOverWithWoodstox(source);
        return nextEvent(Text.ALL);
    }

    XMLStreamReader2 use(XMLStreamReader reader) {
        tokenizer = (XMLStreamReader2) reader;
        guard.watch(tokenizer);
        return tokenizer;
    }

    @Override
    EspalierException failure(Exception thrown) {
        Exception cause =
                thrown instanceof UncheckedStreamException && thrown.getCause() instanceof XMLStreamException lazy
                        ? lazy
                        : thrown;
        if (cause instanceof LimitException) {
            factories.dropNameTables();
        }
        if (cause instanceof EspalierException ours) {
            return ours;
        }
        Optional<LimitException> limit = guard.limitBehind(String.valueOf(cause.getMessage()));
        return limit.isPresent()
                ? limit.get()
                : Diagnosis.of(cause, location(), this::locate, prolog.encoding(), inProlog ? input : null);
    }

    @Override
    public Chars attributeValue(int index) {
        Chars value = uncheckedValue(index);
        guard.valueSize(value.length());
        return value;
    }

    @Override
    public Location location() {
        return tokenizer == null ? Location.of(source.name()) : locate(tokenizer.getLocation());
    }

    private Location locate(javax.xml.stream.Location at) {
        Location counted =
                new Location(source.name(), Math.max(0, at.getLineNumber()), Math.max(0, at.getColumnNumber()), "");
        return splicer == null ? counted : splicer.correct(counted);
    }

    @Override
    public void countNames(boolean counting) {
        guard.countNames(counting);
    }

    @Override
    public long bytesRead() {
        return input.count();
    }

    @Override
    public void close() {
        try (input) {
            if (tokenizer != null) {
                tokenizer.close();
            }
        } catch (IOException | XMLStreamException e) {
            throw new EspalierException(Location.of(source.name()), "Cannot close the source", e);
        }
    }
}
