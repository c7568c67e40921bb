package dev.espalier.internal.tokenizer;

import dev.espalier.DocumentHead;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.NameIndex;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** The events of the XML documents in a source, each seen by the {@link Guard}. */
public final class XmlReader implements DocumentReader {
    /** Which text a caller wants to see. */
    private enum Text {
        ALL,
        NOT_INDENTATION,
        NOT_BLANK,
        NONE
    }

    private final Chars chars = new Chars();
    private final AttributeLender lender = new AttributeLender();

    /** Whether the source can be opened anew, for the other tokenizer. */
    private final boolean mayReadAgain;

    private Tokenization reading;
    private Guard guard;

    @SuppressWarnings("NullAway.Init") // Set by the first next(), before which no getter may be called.
    private XMLStreamReader2 tokenizer;

    private int attributeCount;
    private int declarationCount;

    /** The texts, comments and processing instructions since the last tag. */
    private long sinceTag;

    XmlReader(Tokenization reading, boolean mayReadAgain) {
        this.mayReadAgain = mayReadAgain;
        this.reading = reading;
        this.guard = reading.guard;
    }

    /** Makes {@link #next()} add what it passes over to a list, which the caller empties. Call it before reading. */
    public XmlReader keepAsidesIn(List<Aside> list) {
        reading.asides.keepAllIn(list);
        return this;
    }

    /** Returns whether the source is a file or bytes, which can be read from any offset, and is larger than a size. */
    public boolean isLargerThan(long bytes) {
        Source source = reading.source;
        long size = source.file().map(file -> file.toFile().length()).orElse(reading.input.knownSize());
        return size > bytes && size != Long.MAX_VALUE && source.isRepeatable() && !source.isDecoded();
    }

    /** Returns the means to read the rest in pieces. */
    public Splicer splicer() {
        return new Splicer(reading);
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
            return tokenizer == null ? startDocument() : nextEvent(wanted);
        } catch (XMLStreamException | IOException | RuntimeException e) {
            recoverFrom(e);
            return next(wanted);
        }
    }

    @Override
    public int nextChild(NameIndex wanted) {
        int inside = guard.depth();
        for (int event = next(Text.NONE); guard.depth() >= inside; event = next(Text.NONE)) {
            if (event == START && guard.depth() == inside + 1) {
                int slot = wanted.slotOf(tokenizer.getLocalName());
                if (slot != NameIndex.ABSENT) {
                    return slot;
                }
            }
        }
        return NameIndex.ABSENT;
    }

    private int startDocument() throws XMLStreamException, IOException {
        XMLStreamReader2 atRoot = reading.startDocument();
        if (atRoot == null) {
            return END_OF_INPUT;
        }
        tokenizer = atRoot;
        return startTag(atRoot);
    }

    private int nextEvent(Text first) throws XMLStreamException, IOException {
        Text wanted = first;
        XMLStreamReader2 from = tokenizer;
        while (true) {
            int event = from.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return startTag(from);
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                return endTag();
            } else if (guard.depth() == 0) {
                if (isLastEvent(from, event)) {
                    return reading.nextDocument(from) ? startDocument() : END_OF_INPUT;
                }
                continue;
            }
            boolean taken = takes(from, event, wanted);
            sinceTag++;
            if (taken) {
                if (wanted != Text.NOT_INDENTATION || !isIndentation(from)) {
                    return TEXT;
                }
                wanted = Text.NOT_BLANK;
            }
        }
    }

    /** Checks an event that follows a root, and returns whether the tokenizer has no more. */
    private boolean isLastEvent(XMLStreamReader2 from, int event) throws XMLStreamException {
        if (takes(from, event, Text.NOT_BLANK)) {
            throw new SyntaxException(location(), "Not well-formed XML. " + Diagnosis.BETWEEN_DOCUMENTS, null);
        }
        return event == AaltoReader.END_AFTER_ROOTS || !from.hasNext();
    }

    /**
     * Has Woodstox take over where Aalto is stuck at a reference, by reading the source again up to there.
     *
     * @throws EspalierException for any other failure
     */
    private void recoverFrom(Exception failure) {
        Tokenization stuck = reading;
        if (!mayReadAgain || !stuck.isStuckAtReference(failure)) {
            throw stuck.explain(failure);
        }
        long events = sinceTag;
        stuck.close();
        reading = stuck.factories.tokenize(stuck.source, false);
        guard = reading.guard;
        try {
            for (int event = startDocument(); event != END_OF_INPUT && guard.tags() < stuck.guard.tags(); ) {
                event = nextEvent(Text.NONE);
            }
            for (long i = 0; i < events; i++) {
                takes(tokenizer, tokenizer.next(), Text.NONE);
            }
        } catch (XMLStreamException | IOException | RuntimeException e) {
            throw reading.explain(e);
        }
        reading.asides.continueFrom(stuck.asides);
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
            reading.asides.take(from, event, false, guard);
            return false;
        }
        // Aalto decodes text only when asked about it, which must happen here, where its failures are caught.
        guard.text(from);
        if (wanted == Text.NONE || (wanted == Text.NOT_BLANK && from.isWhiteSpace())) {
            return false;
        }
        guard.valueSize(from.getTextLength());
        return true;
    }

    private int startTag(XMLStreamReader2 tag) {
        sinceTag = 0;
        attributeCount = tag.getAttributeCount();
        declarationCount = tag.getNamespaceCount();
        guard.startTag(tag, attributeCount, declarationCount);
        return START;
    }

    private int endTag() {
        sinceTag = 0;
        guard.endTag();
        if (guard.depth() == 0) {
            reading.endRoot();
        }
        return END;
    }

    @Override
    public DocumentHead head() {
        return reading.asides.head(tokenizer);
    }

    @Override
    public Map<String, String> namespacesInScope() {
        return guard.namespaces();
    }

    /** Returns whether the document's DTD declares an attribute to be an ID. */
    public boolean isId(int attribute) {
        return "ID".equals(tokenizer.getAttributeType(attribute));
    }

    /** Returns whether an attribute is in the start tag, and not a default of the DTD. */
    public boolean isSpecified(int attribute) {
        return tokenizer.isAttributeSpecified(attribute);
    }

    /** Returns whether the current start tag is its own end tag, as {@code <e/>} is. */
    public boolean isEmptyTag() {
        try {
            return tokenizer.isEmptyElement();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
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
            throw reading.explain(e);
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
        return reading.location();
    }

    @Override
    public void countNames(boolean counting) {
        guard.countNames(counting);
    }

    @Override
    public long bytesRead() {
        return reading.input.count();
    }

    @Override
    public void close() {
        reading.close();
    }
}
