package dev.espalier.build.internal.write;

import dev.espalier.internal.tokenizer.TagSink;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import java.util.HashMap;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes through a caller's StAX writer. */
record StaxSink(XMLStreamWriter out, Map<String, String> aliases) implements TagSink {
    StaxSink(XMLStreamWriter out) {
        this(out, new HashMap<>());
    }

    @Override
    public void alias(Map<String, String> written, boolean atRoot, boolean noDefault) {
        if (atRoot) {
            aliases.clear();
        }
        aliases.putAll(written);
    }

    private String written(String namespace) {
        return aliases.getOrDefault(namespace, namespace);
    }

    @Override
    public void startTag(XmlName name) throws XMLStreamException {
        out.writeStartElement(name.prefix(), name.localName(), written(name.namespace()));
    }

    @Override
    public void namespace(String prefix, String uri) throws XMLStreamException {
        if (prefix.isEmpty()) {
            out.writeDefaultNamespace(written(uri));
        } else {
            out.writeNamespace(prefix, written(uri));
        }
    }

    @Override
    public void attribute(XmlName name, char[] value, int start, int length) throws XMLStreamException {
        String text = new String(value, start, length);
        if (name.namespace().isEmpty()) {
            out.writeAttribute(name.localName(), text);
        } else {
            out.writeAttribute(name.prefix(), written(name.namespace()), name.localName(), text);
        }
    }

    @Override
    public void content() {
        // A StAX writer closes its start tags by itself.
    }

    @Override
    public void endEmpty() throws XMLStreamException {
        out.writeEndElement();
    }

    @Override
    public void endTag(XmlName name) throws XMLStreamException {
        out.writeEndElement();
    }

    @Override
    public void text(char[] text, int start, int length) throws XMLStreamException {
        out.writeCharacters(text, start, length);
    }

    @Override
    public void cdata(char[] text, int start, int length) throws XMLStreamException {
        out.writeCData(new String(text, start, length));
    }

    @Override
    public void aside(Aside aside) throws XMLStreamException {
        // A DOCTYPE is left out, as the prolog is the caller's.
        if (aside.kind() == Aside.Kind.COMMENT) {
            out.writeComment(aside.text());
        } else if (aside.kind() == Aside.Kind.INSTRUCTION) {
            out.writeProcessingInstruction(aside.target(), aside.text());
        }
    }

    @Override
    public void finish() throws XMLStreamException {
        out.flush();
    }

    @Override
    public void flush() throws XMLStreamException {
        out.flush();
    }
}
