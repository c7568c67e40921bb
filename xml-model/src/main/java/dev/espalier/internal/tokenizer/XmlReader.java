package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.aalto.UncheckedStreamException;
import dev.espalier.DocumentHead;
import dev.espalier.EspalierException;
import dev.espalier.LimitException;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.NameIndex;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.DTDInfo;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/**
 * The events of an XML document, each seen by the {@link Guard}. What stands before the root decides the tokenizer:
 * Aalto for UTF-8 that needs no DTD, or else Woodstox.
 */
public final class XmlReader implements DocumentReader {
    /** Which text a caller wants to see. */
    private enum Text {
        ALL,
        NOT_INDENTATION,
        NOT_BLANK,
        NONE
    }

    private final XmlInput factories;
    private final Source source;
    private final MeteredInput input;
    private final Guard guard;
    private final Chars chars = new Chars();
    private final AttributeLender lender = new AttributeLender();

    @SuppressWarnings("NullAway.Init") // Set by the first next(), before which no getter may be called.
    private XMLStreamReader2 tokenizer;

    // One of these two belongs to the tokenizer.
    private @Nullable AaltoReader aalto;
    private @Nullable StrictText decoded;

    private String encoding = UTF_8.name();
    private boolean inProlog = true;
    private int attributeCount;
    private int declarationCount;
    private final List<DocumentHead.Part> prolog = new ArrayList<>(0);

    private @Nullable Splicer splicer;

    private @Nullable List<Aside> asides;

    XmlReader(XmlInput factories, Source source, InputStream bytes) throws IOException {
        this.factories = factories;
        this.source = source;
        this.input = new MeteredInput(bytes, new MeteredInput.Listener() {
            @Override
            public void beforeRead() throws IOException {
                if (aalto != null) {
                    aalto.beforeRead();
                }
            }

            @Override
            public void afterRead(int from) {
                guard.checkToken();
                if (aalto != null) {
                    aalto.afterRead(from);
                }
            }
        });
        this.guard = new Guard(factories.limits(), input, this::location);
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
        if (splicer == null && aalto != null) {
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
    public int nextNotIndentation() {
        return next(Text.NOT_INDENTATION);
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
            if (inProlog && !(e instanceof EspalierException) && Diagnosis.isBlank(input, factories.limits())) {
                return END_OF_INPUT;
            }
            throw failure(e);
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

    private int nextEvent(Text first) throws XMLStreamException {
        Text wanted = first;
        XMLStreamReader2 from = tokenizer;
        while (true) {
            int event = from.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return startTag(from);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                guard.endTag();
                return END;
            } else if (takes(from, event, wanted)) {
                if (wanted != Text.NOT_INDENTATION || !isIndentation(from)) {
                    return TEXT;
                }
                wanted = Text.NOT_BLANK;
            } else if (event == XMLStreamConstants.END_DOCUMENT) {
                return END_OF_INPUT;
            }
        }
    }

    private static boolean isIndentation(XMLStreamReader2 text) {
        return text.isWhiteSpace() && text.getTextLength() > 0 && text.getTextCharacters()[text.getTextStart()] == '\n';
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
        DocumentHead.Part part =
                event == XMLStreamConstants.COMMENT || (asides == null && !inProlog) ? null : part(event);
        if (inProlog && part != null) {
            prolog.add(part);
        }
        if (asides != null && (part != null || event == XMLStreamConstants.COMMENT)) {
            String subset = event == XMLStreamConstants.DTD && aalto == null
                    ? tokenizer.getDTDInfo().getDTDInternalSubset()
                    : "";
            Aside kept = part == null
                    ? new Aside(Aside.Kind.COMMENT, "", tokenizer.getText())
                    : Aside.of(part, "", orEmpty(subset));
            guard.kept(kept.text().length());
            asides.add(kept);
        }
    }

    private DocumentHead.@Nullable Part part(int event) throws XMLStreamException {
        if (event == XMLStreamConstants.DTD) {
            DTDInfo dtd = tokenizer.getDTDInfo();
            return new DocumentHead.Doctype(
                    dtd.getDTDRootName(), orEmpty(dtd.getDTDPublicId()), orEmpty(dtd.getDTDSystemId()));
        }
        return event == XMLStreamConstants.PROCESSING_INSTRUCTION
                ? new DocumentHead.Instruction(tokenizer.getPITarget(), orEmpty(tokenizer.getPIData()))
                : null;
    }

    private int startTag(XMLStreamReader2 tag) {
        attributeCount = tag.getAttributeCount();
        declarationCount = tag.getNamespaceCount();
        guard.startTag(tag, attributeCount, declarationCount);
        return START;
    }

    private int readProlog() throws XMLStreamException, IOException {
        int event = aaltoReachesRoot() ? startTag(tokenizer) : readWithWoodstox();
        inProlog = false;
        input.forgetStart();
        return event;
    }

    /** Returns whether Aalto got to the root's start tag and can read the rest. */
    private boolean aaltoReachesRoot() {
        try {
            AaltoReader reader = new AaltoReader(factories.aalto(), input);
            aalto = reader;
            use(reader);
            if (!reader.isPlainUtf8()) {
                return false;
            }
            for (int event = reader.next(); event != XMLStreamConstants.START_ELEMENT; event = reader.next()) {
                // A DOCTYPE that only names a DTD, where none was given, brings no entities or defaults.
                if (event == XMLStreamConstants.DTD && (factories.hasDtd() || reader.hasInternalSubset())) {
                    return false;
                }
                passOver(event);
            }
            return true;
        } catch (XMLStreamException | UncheckedStreamException e) {
            // Woodstox knows more encodings, and otherwise meets the same fault.
            return false;
        }
    }

    private int readWithWoodstox() throws XMLStreamException, IOException {
        aalto = null;
        prolog.clear();
        if (asides != null) {
            asides.clear();
        }
        input.restart();
        XMLStreamReader declaration = source.isDecoded()
                ? factories.woodstox().createXMLStreamReader(new StrictText(input, encoding, false))
                : factories.woodstox().createXMLStreamReader(input);
        encoding = source.isDecoded() ? encoding : declaration.getEncoding();
        input.restart();
        decoded = new StrictText(input, encoding, "1.1".equals(declaration.getVersion()));
        use((XMLStreamReader2) factories.woodstox().createXMLStreamReader(decoded));
        return nextEvent(Text.ALL);
    }

    private void use(XMLStreamReader2 reader) {
        tokenizer = reader;
        guard.watch(reader);
    }

    private EspalierException failure(Exception thrown) {
        Exception failure =
                thrown instanceof UncheckedStreamException && thrown.getCause() instanceof XMLStreamException lazy
                        ? lazy
                        : thrown;
        EspalierException known = failure instanceof EspalierException ours ? ours : guard.limitBehind(failure);
        if (known instanceof LimitException) {
            factories.dropNameTables();
        }
        if (known != null) {
            return known;
        }
        Location at = failure instanceof XMLStreamException located && located.getLocation() != null
                ? locate(located.getLocation())
                : tokenizer == null
                        ? new Location(source.name(), 1, 0, "")
                        : locate(tokenizer.getLocationInfo().getCurrentLocation());
        String cause = aalto != null ? aalto.causeOf(failure) : decoded != null ? decoded.causeOf(failure) : null;
        return Diagnosis.of(failure, cause, at, encoding, inProlog ? input : null);
    }

    @Override
    public DocumentHead head() {
        Boolean standalone = tokenizer.standaloneSet() ? tokenizer.isStandalone() : null;
        String version = "1.1".equals(tokenizer.getVersion()) ? "1.1" : null;
        return version == null && standalone == null && prolog.isEmpty()
                ? DocumentHead.NONE
                : new DocumentHead(version, standalone, null, prolog, Map.of(), Map.of());
    }

    @Override
    public Map<String, String> namespacesInScope() {
        return guard.namespaces();
    }

    /** Returns whether the document's DTD declares an attribute to be an ID. */
    public boolean isId(int attribute) {
        return "ID".equals(tokenizer.getAttributeType(attribute));
    }

    /** Returns whether the current text is in a CDATA section. */
    public boolean isCData() {
        return tokenizer.getEventType() == XMLStreamConstants.CDATA;
    }

    @Override
    public String localName() {
        return tokenizer.getLocalName();
    }

    @Override
    public String namespace() {
        return orEmpty(tokenizer.getNamespaceURI());
    }

    @Override
    public String prefix() {
        return orEmpty(tokenizer.getPrefix());
    }

    @Override
    public int attributeCount() {
        return attributeCount;
    }

    @Override
    public String attributeLocalName(int index) {
        return tokenizer.getAttributeLocalName(index);
    }

    @Override
    public String attributeNamespace(int index) {
        return orEmpty(tokenizer.getAttributeNamespace(index));
    }

    @Override
    public String attributePrefix(int index) {
        return orEmpty(tokenizer.getAttributePrefix(index));
    }

    @Override
    public Chars attributeValue(int index) {
        try {
            Chars value = lender.lend(tokenizer, index);
            guard.valueSize(value.length());
            return value;
        } catch (XMLStreamException e) {
            throw failure(e);
        }
    }

    @Override
    public int declarationCount() {
        return declarationCount;
    }

    @Override
    public String declaredPrefix(int index) {
        return orEmpty(tokenizer.getNamespacePrefix(index));
    }

    @Override
    public String declaredNamespace(int index) {
        return orEmpty(tokenizer.getNamespaceURI(index));
    }

    @Override
    public @Nullable String resolve(String prefix) {
        String namespace = orEmpty(tokenizer.getNamespaceContext().getNamespaceURI(prefix));
        return namespace.isEmpty() && !prefix.isEmpty() ? null : namespace;
    }

    @Override
    public Chars text() {
        char[] buffer = tokenizer.getTextCharacters();
        int start = tokenizer.getTextStart();
        return chars.set(buffer, start, start + tokenizer.getTextLength());
    }

    @Override
    public boolean isBlank() {
        return tokenizer.isWhiteSpace();
    }

    private static String orEmpty(@Nullable String name) {
        return name == null ? "" : name;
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
