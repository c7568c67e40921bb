package dev.espalier.internal.tokenizer;

import com.fasterxml.aalto.out.Utf8XmlWriter;
import com.fasterxml.aalto.out.WriterConfig;
import dev.espalier.internal.xml.Aside;
import java.io.IOException;
import java.io.OutputStream;
import javax.xml.stream.XMLStreamException;

/** The layer under Aalto's StAX writer, which takes encoded names and attribute values that are not strings. */
final class AaltoSink implements TagSink {
    /** Safe to share: making a name touches none of a writer's state. */
    private static final Utf8XmlWriter NAMES = new Utf8XmlWriter(new WriterConfig(), OutputStream.nullOutputStream());

    private final Utf8XmlWriter writer;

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
    public void startTag(XmlName name) throws IOException, XMLStreamException {
        writer.writeStartTagStart(name.encoded);
    }

    @Override
    public void namespace(String prefix, String uri) throws IOException, XMLStreamException {
        writer.writeAttribute(prefix.isEmpty() ? encode("", "xmlns") : encode("xmlns", prefix), uri);
    }

    @Override
    public void attribute(XmlName name, char[] value, int start, int length) throws IOException, XMLStreamException {
        writer.writeAttribute(name.encoded, value, start, length);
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
        writer.writeCharacters(text, start, length);
    }

    @Override
    public void cdata(char[] text, int start, int length) throws IOException, XMLStreamException {
        writer.writeCData(text, start, length);
    }

    @Override
    public void aside(Aside aside) throws IOException, XMLStreamException {
        // Aalto's own methods for these damage hyphens and surrogate pairs at the ends of its copy buffer.
        char[] markup = aside.markup().toCharArray();
        writer.writeRaw(markup, 0, markup.length);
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
