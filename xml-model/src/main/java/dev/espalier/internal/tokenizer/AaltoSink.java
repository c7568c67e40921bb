package dev.espalier.internal.tokenizer;

import com.fasterxml.aalto.out.Utf8XmlWriter;
import com.fasterxml.aalto.out.WriterConfig;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.MarkupBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.CharBuffer;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The layer under Aalto's StAX writer, which takes encoded names and attribute values that are not strings. */
final class AaltoSink implements TagSink {
    /** Safe to share: making a name touches none of a writer's state. */
    private static final Utf8XmlWriter NAMES = new Utf8XmlWriter(new WriterConfig(), OutputStream.nullOutputStream());

    private static final EncodedName XMLNS = XmlName.of("xmlns").encoded;

    private final Utf8XmlWriter writer;

    /** Aalto writes only XML 1.0, so the values of a document in 1.1 are escaped here. */
    private @Nullable MarkupBuffer xml11;

    private Map<String, String> aliases = Map.of();
    private boolean noDefault;

    AaltoSink(OutputStream out) {
        writer = new Utf8XmlWriter(new WriterConfig(), out);
    }

    static EncodedName encode(String prefix, String localName) throws XMLStreamException {
        if (prefix.contains(":") || localName.contains(":")) {
            throw new XMLStreamException("A colon can only follow the prefix");
        }
        return new EncodedName(
                prefix.isEmpty() ? NAMES.constructName(localName) : NAMES.constructName(prefix, localName));
    }

    @Override
    public void useXml11() {
        xml11 = new MarkupBuffer(true);
    }

    @Override
    public void startTag(XmlName name) throws IOException, XMLStreamException {
        writer.writeStartTagStart(name.encoded);
    }

    @Override
    public void namespace(String prefix, String uri) throws IOException, XMLStreamException {
        String written = aliases.getOrDefault(uri, uri);
        if (!written.isEmpty() || uri.isEmpty() || (prefix.isEmpty() && !noDefault)) {
            writer.writeAttribute(prefix.isEmpty() ? XMLNS : encode("xmlns", prefix), written);
        }
    }

    @Override
    public void alias(Map<String, String> written, boolean atRoot, boolean noDefault) {
        this.aliases = written;
        this.noDefault = noDefault;
    }

    @Override
    public void attribute(XmlName name, char[] value, int start, int length) throws IOException, XMLStreamException {
        if (xml11 != null) {
            raw(xml11.attribute(name.prefix(), name.localName(), new Chars().set(value, start, start + length))
                    .take());
        } else {
            writer.writeAttribute(name.encoded, value, start, length);
        }
    }

    @Override
    public void content() throws IOException, XMLStreamException {
        writer.writeStartTagEnd();
    }

    @Override
    public void endEmpty() throws IOException {
        writer.writeStartTagEmptyEnd();
    }

    @Override
    public void endTag(XmlName name) throws IOException, XMLStreamException {
        writer.writeEndTag(name.encoded);
    }

    @Override
    public void text(char[] text, int start, int length) throws IOException, XMLStreamException {
        if (xml11 != null) {
            raw(xml11.text(new Chars().set(text, start, start + length)).take());
        } else {
            writer.writeCharacters(text, start, length);
        }
    }

    @Override
    public void cdata(char[] text, int start, int length) throws IOException, XMLStreamException {
        if (xml11 != null && CharBuffer.wrap(text, start, length).chars().anyMatch(MarkupBuffer::isRestrictedIn11)) {
            text(text, start, length);
        } else {
            writer.writeCData(text, start, length);
        }
    }

    @Override
    public void aside(Aside aside) throws IOException, XMLStreamException {
        // Aalto's own methods for these damage hyphens and surrogate pairs at the ends of its copy buffer.
        raw(new Chars().set(aside.markup()));
    }

    private void raw(Chars markup) throws IOException, XMLStreamException {
        writer.writeRaw(markup.buffer(), markup.start(), markup.length());
    }

    @Override
    public void finish() throws IOException {
        writer.close(false);
    }

    @Override
    public void flush() throws IOException {
        writer.flush();
    }
}
