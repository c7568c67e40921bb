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
import java.util.HashMap;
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

    private static final int ANY_DEPTH = Integer.MAX_VALUE;

    private final Map<String, String> namespaces = new HashMap<>(0);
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
    private int textLength;

    // How far the reader is past the last tag: CDATA sections, comments and instructions, and then characters shown.
    private long sections;
    private long characters;

    /** The current text, if the tokenizer does not have it. */
    private @Nullable String ownText;

    XmlReader(Tokenization reading, boolean mayReadAgain) {
        this.mayReadAgain = mayReadAgain;
        this.reading = reading;
        this.guard = reading.guard;
    }

    @Override
    public XmlReader keepAsidesIn(List<Aside> list) {
        reading.asides.keepAllIn(list);
        return this;
    }

    /** Returns whether the source is a file or bytes, which can be read from any offset, and is larger than a size. */
    public boolean isLargerThan(long bytes) {
        Source source = reading.source;
        long known = reading.input.knownSize();
        long size = known != Long.MAX_VALUE
                ? known
                : source.file().map(file -> file.toFile().length()).orElse(0L);
        return size > bytes && source.isRepeatable() && !source.isDecoded();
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

    @Override
    public int nextChild(NameIndex wanted) {
        int children = guard.depth() + 1;
        while (next(Text.NONE, children) == START) {
            int slot = wanted.slotOf(localName());
            if (slot != NameIndex.ABSENT) {
                return slot;
            }
            next(Text.NONE, children);
        }
        return NameIndex.ABSENT;
    }

    @Override
    public boolean takeEndTag() {
        try {
            if (ownText == null && tokenizer instanceof AaltoReader aalto && aalto.isBeforeEndTag()) {
                aalto.next();
                endTag();
                return true;
            }
            return false;
        } catch (XMLStreamException | RuntimeException e) {
            throw reading.explain(e);
        }
    }

    private int next(Text wanted) {
        return next(wanted, ANY_DEPTH);
    }

    /** Passes over the elements that are deeper than some depth. */
    private int next(Text wanted, int deepest) {
        try {
            return tokenizer == null ? startDocument() : nextEvent(wanted, deepest);
        } catch (XMLStreamException | IOException | RuntimeException e) {
            recoverFrom(e);
            return ownText != null && wanted != Text.NONE ? TEXT : next(wanted, deepest);
        }
    }

    private int startDocument() throws XMLStreamException, IOException {
        XMLStreamReader2 atRoot = reading.startDocument();
        if (atRoot == null) {
            return END_OF_INPUT;
        }
        tokenizer = atRoot;
        startTag(atRoot);
        return START;
    }

    private int nextEvent(Text first, int deepest) throws XMLStreamException, IOException {
        Text wanted = first;
        XMLStreamReader2 from = tokenizer;
        while (true) {
            int event = from.next();
            // With a call of its own for what follows indentation, the processor foresees both events.
            if (event == XMLStreamConstants.CHARACTERS && guard.depth() > 0 && passesOver(from, wanted)) {
                wanted = wanted == Text.NOT_INDENTATION ? Text.NOT_BLANK : wanted;
                event = from.next();
            }
            if (event == XMLStreamConstants.START_ELEMENT) {
                startTag(from);
                if (guard.depth() <= deepest) {
                    return START;
                }
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                endTag();
                if (guard.depth() < deepest) {
                    return END;
                }
            } else if (guard.depth() == 0) {
                if (isLastEvent(from, event)) {
                    return reading.nextDocument(from) ? startDocument() : END_OF_INPUT;
                }
            } else if (takes(from, event, wanted)) {
                if (wanted != Text.NOT_INDENTATION || ownText != null || !isIndentation(from)) {
                    return TEXT;
                }
                wanted = Text.NOT_BLANK;
            }
        }
    }

    /** Returns whether Aalto can leave the current text undecoded, as a part of the next token. */
    private static boolean passesOver(XMLStreamReader2 from, Text wanted) {
        return wanted != Text.ALL
                && from instanceof AaltoReader aalto
                && (wanted == Text.NONE || aalto.isPlainlyBlank(wanted == Text.NOT_INDENTATION));
    }

    /** Checks an event that follows a root, and returns whether the tokenizer has no more. */
    private boolean isLastEvent(XMLStreamReader2 from, int event) throws XMLStreamException {
        if (takes(from, event, Text.NOT_BLANK)) {
            throw new SyntaxException(location(), "Not well-formed XML. " + Diagnosis.BETWEEN_DOCUMENTS, null);
        }
        return event == AaltoReader.END_AFTER_ROOTS || !from.hasNext();
    }

    /**
     * Has Woodstox take over where Aalto is stuck, by reading the source again up to there.
     *
     * @throws EspalierException for any other failure
     */
    private void recoverFrom(Exception failure) {
        Tokenization stuck = reading;
        if (!mayReadAgain || !stuck.isAaltoStuck(failure)) {
            throw stuck.explain(failure);
        }
        long sectionsRead = sections;
        long charactersShown = characters;
        stuck.close();
        reading = stuck.origin.tokenize(stuck.source, false);
        guard = reading.guard;
        try {
            for (int event = startDocument(); event != END_OF_INPUT && guard.tags() < stuck.guard.tags(); ) {
                event = nextEvent(Text.NONE, ANY_DEPTH);
            }
            while (sections < sectionsRead || (characters < charactersShown && guard.depth() > 0)) {
                takes(tokenizer, tokenizer.next(), Text.ALL);
            }
            // Aalto breaks a text at each entity, and so may have shown only the start of it.
            int left = guard.depth() > 0 ? (int) (characters - charactersShown) : 0;
            ownText = left > 0 ? tokenizer.getText().substring(tokenizer.getTextLength() - left) : null;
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
        guard.moved();
        ownText = null;
        if (event != XMLStreamConstants.CHARACTERS && event != XMLStreamConstants.SPACE) {
            return takesOther(from, event, wanted);
        }
        boolean taken = takesText(from, wanted);
        characters += textLength;
        return taken;
    }

    private boolean takesText(XMLStreamReader2 from, Text wanted) {
        // Aalto decodes text only when asked about it, which must happen here, where its failures are caught.
        textLength = from.getTextLength();
        guard.text(textLength);
        if (wanted == Text.NONE || (wanted == Text.NOT_BLANK && from.isWhiteSpace())) {
            return false;
        }
        guard.valueSize(textLength);
        return true;
    }

    private boolean takesOther(XMLStreamReader2 from, int event, Text wanted) throws XMLStreamException {
        if (event == XMLStreamConstants.ENTITY_REFERENCE) {
            ownText = reading.characterEntity(from.getLocalName());
            characters += ownText.length();
            return wanted != Text.NONE && (wanted != Text.NOT_BLANK || !isBlank());
        }
        boolean taken = event == XMLStreamConstants.CDATA && takesText(from, wanted);
        if (event != XMLStreamConstants.CDATA) {
            reading.asides.take(from, event, false, guard);
        }
        sections += guard.depth() > 0 ? 1 : 0;
        characters = 0;
        return taken;
    }

    private void startTag(XMLStreamReader2 tag) {
        sections = 0;
        characters = 0;
        attributeCount = reading.attributeCount(tag);
        declarationCount = tag.getNamespaceCount();
        guard.startTag(tag, attributeCount, declarationCount);
    }

    private void endTag() {
        sections = 0;
        characters = 0;
        guard.endTag();
        if (guard.depth() == 0) {
            reading.endRoot();
        }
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
        return interned(tokenizer.getNamespaceURI());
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
    public boolean mayUseXsi() {
        return guard.hasSeenXsi();
    }

    @Override
    public String attributeLocalName(int index) {
        return tokenizer.getAttributeLocalName(index);
    }

    @Override
    public String attributeNamespace(int index) {
        return interned(tokenizer.getAttributeNamespace(index));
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
        return interned(tokenizer.getNamespaceURI(index));
    }

    @Override
    public @Nullable String resolve(String prefix) {
        String namespace = interned(tokenizer.getNamespaceContext().getNamespaceURI(prefix));
        return namespace.isEmpty() && !prefix.isEmpty() ? null : namespace;
    }

    @Override
    public Chars text() {
        if (ownText != null) {
            return chars.set(ownText);
        }
        char[] buffer = tokenizer.getTextCharacters();
        int start = tokenizer.getTextStart();
        return chars.set(buffer, start, start + textLength);
    }

    @Override
    public boolean isBlank() {
        return ownText != null ? text().isBlank() : tokenizer.isWhiteSpace();
    }

    /** Woodstox does not intern a namespace that a DTD supplies as a default. */
    private String interned(@Nullable String namespace) {
        if (namespace == null || !guard.expandsEntities()) {
            return orEmpty(namespace);
        }
        return namespace.isEmpty() ? "" : namespaces.computeIfAbsent(namespace, String::intern);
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
