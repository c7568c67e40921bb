package dev.espalier.internal.tokenizer;

import dev.espalier.internal.xml.Aside;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import javax.xml.stream.XMLStreamException;

/** Turns tags and text into syntax. It escapes; structure, namespaces and legal characters are the caller's care. */
public interface TagSink {
    /** Returns a sink that writes UTF-8. It flushes the stream but leaves it open. */
    static TagSink utf8(OutputStream out) {
        return new AaltoSink(out);
    }

    /** Says, before anything is written, that the document is XML 1.1. */
    default void useXml11() {}

    /** Opens a start tag, to which namespaces and attributes can be added. */
    void startTag(XmlName name) throws IOException, XMLStreamException;

    /** Declares a prefix, or the default namespace if it is empty. */
    void namespace(String prefix, String uri) throws IOException, XMLStreamException;

    void attribute(XmlName name, char[] value, int start, int length) throws IOException, XMLStreamException;

    /** Closes the open start tag, because content follows. */
    void content() throws IOException, XMLStreamException;

    /** Ends the element whose start tag is still open. */
    void endEmpty() throws IOException, XMLStreamException;

    void endTag(XmlName name) throws IOException, XMLStreamException;

    void text(char[] text, int start, int length) throws IOException, XMLStreamException;

    /** Writes an element that has text and nothing else. */
    default void leaf(XmlName name, char[] text, int start, int length) throws IOException, XMLStreamException {
        startTag(name);
        content();
        text(text, start, length);
        endTag(name);
    }

    /** Writes one section, which holds neither a carriage return nor its own end mark. */
    void cdata(char[] text, int start, int length) throws IOException, XMLStreamException;

    void aside(Aside aside) throws IOException, XMLStreamException;

    /** Passes on what it has held back. */
    void flush() throws IOException, XMLStreamException;

    /** Flushes everything, after which the sink is not used again. */
    void finish() throws IOException, XMLStreamException;

    /**
     * Says what to write in place of some namespaces, in the next declarations and in the names that use them.
     *
     * @param atRoot whether a document starts, to which earlier aliases do not apply
     * @param noDefault whether no default namespace is in scope, so that an alias for none need not be declared
     */
    default void alias(Map<String, String> written, boolean atRoot, boolean noDefault) {}
}
