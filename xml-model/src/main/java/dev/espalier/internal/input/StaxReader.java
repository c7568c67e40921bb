package dev.espalier.internal.input;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SyntaxException;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The element at which a caller's StAX reader stands, or the next one. It leaves that reader at the end tag. */
final class StaxReader extends ParsedReader {
    private final XMLStreamReader stax;

    /** Whether the current event of the StAX reader has yet to be shown. */
    private boolean ahead = true;

    private Location tag;

    StaxReader(XMLStreamReader stax, String sourceName, ReadLimits limits) {
        super(sourceName, limits);
        this.stax = stax;
        this.tag = Location.of(sourceName);
    }

    @Override
    int advance() {
        try {
            for (int event = ahead ? stax.getEventType() : stax.next(); ; event = stax.next()) {
                ahead = false;
                if (event == XMLStreamConstants.START_ELEMENT) {
                    return startTag();
                } else if (event == XMLStreamConstants.END_ELEMENT && isInsideRoot()) {
                    return end();
                } else if (event == XMLStreamConstants.END_ELEMENT || event == XMLStreamConstants.END_DOCUMENT) {
                    throw new EspalierException(
                            here(), "The XMLStreamReader is at an end. Move it to a start tag.", null);
                } else if (event == XMLStreamConstants.ENTITY_REFERENCE) {
                    throw new SyntaxException(
                            here(),
                            "The XMLStreamReader has not replaced the entity " + stax.getLocalName() + ".",
                            null);
                } else if (isText(event) && isInsideRoot()) {
                    return text(stax.getText());
                }
            }
        } catch (XMLStreamException e) {
            throw new SyntaxException(here(), "Not well-formed XML. " + e.getMessage(), e);
        }
    }

    private static boolean isText(int event) {
        return event == XMLStreamConstants.CHARACTERS
                || event == XMLStreamConstants.CDATA
                || event == XMLStreamConstants.SPACE;
    }

    private int startTag() throws XMLStreamException {
        tag = here();
        for (int i = 0; i < stax.getNamespaceCount(); i++) {
            declare(stax.getNamespacePrefix(i), stax.getNamespaceURI(i));
        }
        for (int i = 0; i < stax.getAttributeCount(); i++) {
            attribute(
                    stax.getAttributeNamespace(i),
                    stax.getAttributePrefix(i),
                    stax.getAttributeLocalName(i),
                    stax.getAttributeValue(i));
        }
        String namespace = stax.getNamespaceURI();
        String prefix = stax.getPrefix();
        String localName = stax.getLocalName();
        // StAX cannot list the declarations around the root, so the text must show which of them it needs.
        ahead = true;
        if (isText(stax.next())) {
            declarePrefixOf(stax.getText());
        }
        return start(namespace, prefix, localName);
    }

    @Override
    @Nullable
    String resolveOutside(String prefix) {
        return stax.getNamespaceContext().getNamespaceURI(prefix);
    }

    private Location here() {
        var at = stax.getLocation();
        return at == null
                ? tag
                : new Location(sourceName, Math.max(0, at.getLineNumber()), Math.max(0, at.getColumnNumber()), "");
    }

    @Override
    public Location location() {
        return tag;
    }
}
