package dev.espalier.parse.internal.run;

import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.tokenizer.XmlWriters;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Limit;
import dev.espalier.internal.xml.NamespaceScope;
import java.io.CharArrayWriter;
import java.util.BitSet;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * Turns what a reader passes over into XML text that parses by itself, because it declares the prefixes it uses. Each
 * result is lent until the next call.
 */
public final class MarkupCapture {
    private static final int LONGEST_PREFIX = 64;

    /** Lends what was written, to save two copies of it. */
    private static final class Text extends CharArrayWriter {
        private final Chars view = new Chars();

        Chars take() {
            view.set(buf, 0, count);
            reset();
            return view;
        }
    }

    private final DocumentReader reader;
    private final ReadLimits limits;
    private final Text text = new Text();
    private final NamespaceScope scope = new NamespaceScope();
    private final XMLStreamWriter writer;
    private int depth;

    public MarkupCapture(DocumentReader reader, ReadLimits limits) {
        this.reader = reader;
        this.limits = limits;
        try {
            writer = XmlWriters.to(text);
            // All captures share one writer, inside an element that never ends and is cut from what they return.
            writer.writeStartElement("captures");
            writer.writeCharacters(" ");
            take();
        } catch (XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Returns the element at whose start tag the reader is, and leaves the reader at its end tag. */
    public Chars element() {
        try {
            startTag();
            copyContent();
            endTag();
            return take();
        } catch (XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Returns what is inside the element at whose start tag the reader is, and leaves the reader at its end tag. */
    public Chars content() {
        try {
            copyContent();
            return take();
        } catch (XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Returns some attributes of the reader's start tag, on an empty element named {@code attributes}. */
    public Chars attributes(BitSet indexes) {
        try {
            depth++;
            writer.writeStartElement("attributes");
            for (int i = indexes.nextSetBit(0); i >= 0; i = indexes.nextSetBit(i + 1)) {
                attribute(i);
            }
            endTag();
            return take();
        } catch (XMLStreamException e) {
            throw failure(e);
        }
    }

    private void copyContent() throws XMLStreamException {
        int outside = depth;
        boolean inStartTag = false;
        for (int event = reader.next(); event != DocumentReader.END || depth > outside; event = reader.next()) {
            if (event == DocumentReader.START) {
                startTag();
            } else if (event == DocumentReader.END) {
                endTag();
            } else if (event == DocumentReader.TEXT) {
                Chars piece = reader.text();
                if (inStartTag) {
                    bindPrefixOf(piece);
                }
                writer.writeCharacters(piece.buffer(), piece.start(), piece.length());
            }
            inStartTag = event == DocumentReader.START;
            if (text.size() > limits.maxValueSize()) {
                throw Limit.VALUE_SIZE.passed(limits, reader.location());
            }
        }
    }

    /** Declares the prefix that an element's text starts with, since the text may be a qualified name. */
    private void bindPrefixOf(Chars value) throws XMLStreamException {
        for (int i = 1; i < Math.min(value.length(), LONGEST_PREFIX); i++) {
            if (value.charAt(i) == ':') {
                String used = value.subSequence(0, i).toString().strip();
                if (!used.isEmpty()) {
                    bindIfDeclared(used);
                }
                return;
            }
        }
    }

    private void startTag() throws XMLStreamException {
        depth++;
        writer.writeStartElement(reader.prefix(), reader.localName(), reader.namespace());
        for (int i = 0; i < reader.declarationCount(); i++) {
            bind(reader.declaredPrefix(i), reader.declaredNamespace(i));
        }
        bind(reader.prefix(), reader.namespace());
        if (depth == 1 && !reader.prefix().isEmpty()) {
            // Any word inside may be a qualified name without a prefix.
            bindIfDeclared("");
        }
        for (int i = 0; i < reader.attributeCount(); i++) {
            attribute(i);
        }
    }

    private void attribute(int index) throws XMLStreamException {
        String prefix = reader.attributePrefix(index);
        String namespace = reader.attributeNamespace(index);
        String name = reader.attributeLocalName(index);
        String value = reader.attributeValue(index).toString();
        if (!prefix.isEmpty()) {
            bind(prefix, namespace);
        }
        // A value such as that of xsi:type may be a qualified name, which is worth nothing without its prefix.
        int colon = value.indexOf(':');
        if (colon > 0 && !value.substring(0, colon).isBlank()) {
            bindIfDeclared(value.substring(0, colon).strip());
        }
        writer.writeAttribute(prefix, namespace, name, value);
    }

    private void bindIfDeclared(String prefix) throws XMLStreamException {
        String namespace = reader.resolve(prefix);
        if (namespace != null) {
            bind(prefix, namespace);
        }
    }

    private void bind(String prefix, String namespace) throws XMLStreamException {
        if (!scope.binds(prefix, namespace) && !prefix.equals(XMLConstants.XMLNS_ATTRIBUTE)) {
            scope.bind(depth, prefix, namespace);
            writer.writeNamespace(prefix, namespace);
        }
    }

    private void endTag() throws XMLStreamException {
        writer.writeEndElement();
        scope.leave(depth--);
    }

    private Chars take() throws XMLStreamException {
        writer.flush();
        return text.take();
    }

    private DataException failure(XMLStreamException cause) {
        return new DataException(
                reader.location(), "This content cannot be kept as XML 1.0 text: " + cause.getMessage(), cause);
    }
}
