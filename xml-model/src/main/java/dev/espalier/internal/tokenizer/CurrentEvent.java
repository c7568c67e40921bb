package dev.espalier.internal.tokenizer;

import dev.espalier.EspalierException;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** The half of {@link XmlReader} that tells about the event which its tokenizer is at. */
abstract class CurrentEvent implements DocumentReader {
    private final Chars chars = new Chars();
    private final AttributeLender lender = new AttributeLender();

    @SuppressWarnings("NullAway.Init") // Set by the first next(), before which no getter may be called.
    XMLStreamReader2 tokenizer;

    int attributeCount;

    abstract EspalierException failure(Exception thrown);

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

    /** Lends a value that has not been checked against the limits. */
    final Chars uncheckedValue(int index) {
        try {
            return lender.lend(tokenizer, index);
        } catch (XMLStreamException e) {
            throw failure(e);
        }
    }

    @Override
    public int declarationCount() {
        return tokenizer.getNamespaceCount();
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

    static String orEmpty(@Nullable String name) {
        return name == null ? "" : name;
    }
}
