package dev.espalier.internal.tokenizer;

import com.fasterxml.aalto.stax.OutputFactoryImpl;
import java.io.OutputStream;
import java.io.Writer;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Opens Aalto's writers, which only this module can name because it ships them relocated. */
public final class XmlWriters {
    private static final XMLOutputFactory FRAGMENTS = fragments();

    private XmlWriters() {}

    private static XMLOutputFactory fragments() {
        XMLOutputFactory factory = new OutputFactoryImpl();
        factory.setProperty(XMLOutputFactory.IS_REPAIRING_NAMESPACES, false);
        return factory;
    }

    /** Returns a sink that writes UTF-8. It flushes the stream but leaves it open. */
    public static TagSink utf8(OutputStream out) {
        return new AaltoSink(out);
    }

    /** Returns a writer that declares no namespace by itself. */
    public static XMLStreamWriter to(Writer out) throws XMLStreamException {
        return FRAGMENTS.createXMLStreamWriter(out);
    }
}
