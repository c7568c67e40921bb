package dev.espalier.build.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.TagSink;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.tokenizer.XmlWriters;
import java.io.IOException;
import java.util.Objects;
import java.util.function.BiConsumer;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import javax.xml.validation.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Writes one well-formed document, declaring namespaces where they are first needed. Not thread-safe.
 *
 * <p>Values are strings or {@link Chars}. One that XML cannot carry throws a {@link DataException} without a place,
 * for the caller to catch and add row and column to. The caller writes no attribute twice.
 */
public final class DocumentWriter extends ElementWriter {
    /** The name of {@code xsi:type}. */
    public static final XmlName XSI_TYPE = XmlName.of(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "xsi", "type");
    /** The name of {@code xsi:nil}. */
    public static final XmlName XSI_NIL = XmlName.of(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "xsi", "nil");

    /** Where the bytes go, if other threads can write some of them. */
    private final @Nullable OrderedPieces pieces;

    private WritableText values;

    private DocumentWriter(
            TagSink sink, @Nullable OrderedPieces pieces, String destination, OutputOptions options, Position start) {
        super(sink, destination, options, start);
        this.pieces = pieces;
        this.values = new WritableText(options.illegalCharacters(), !(sink instanceof StaxSink));
    }

    DocumentWriter(OrderedPieces utf8, String destination, OutputOptions options) {
        this(XmlWriters.utf8(utf8), utf8, destination, options, new Position(new PrefixScopes(), 0, true, false));
    }

    /** Writes into someone else's document, where a default namespace may be in scope. */
    DocumentWriter(XMLStreamWriter out, OutputOptions options) {
        this(new StaxSink(out), null, "the XMLStreamWriter", options, new Position(new PrefixScopes(), 0, true, true));
        var outer = out.getNamespaceContext();
        prefixes.bind(0, "", outer == null ? "" : Objects.toString(outer.getNamespaceURI(""), ""));
    }

    /** Returns whether {@link #handOver} can be used. */
    public boolean canHandOver() {
        return pieces != null && !(sink instanceof ValidatingSink);
    }

    /**
     * Has another thread write the next children of the current element, to a writer of its own. If that fails, the
     * calling thread tries again and says {@code true}.
     */
    public void handOver(Workers workers, BiConsumer<DocumentWriter, Boolean> children) {
        OrderedPieces whole = requireNonNull(pieces);
        Position here = position();
        try {
            closeStartTag();
            sink.flush();
            whole.add(workers, (bytes, again) -> {
                var piece = new DocumentWriter(XmlWriters.utf8(bytes), null, destination, options, here);
                children.accept(piece, again);
                piece.finish();
            });
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Checks each element that is started at this depth from now on against an XSD, as a document of its own. */
    public void validate(Schema schema) {
        sink = new ValidatingSink(sink, schema, prefixes.inScope());
        values = new WritableText(options.illegalCharacters(), false);
    }

    /** Checks an open start tag now, if there is a validator, rather than when the next node is written. */
    public void validateStartTag() {
        if (sink instanceof ValidatingSink validating) {
            validating.checkStart();
        }
    }

    /** Writes an element that holds only text. */
    public void leaf(XmlName name, CharSequence value) {
        if (value.length() == 0 || !prefixes.binds(name)) {
            start(name);
            text(value);
            end();
            return;
        }
        requireEncodable(name);
        Chars text = values.forSink(value);
        try {
            beginNode();
            sink.leaf(name, text.buffer(), text.start(), text.length());
        } catch (IOException | XMLStreamException e) {
            throw failure(e, text);
        }
    }

    /** Spells a name for a value such as {@code xsi:type}'s, declaring its namespace in the open start tag if need be. */
    public String qualify(XmlName name) {
        return (prefixes.binds("", name.namespace()) ? name.localName() : prefixed(name)).toString();
    }

    /** Adds an attribute to the open start tag. It gets another prefix if its own is taken. */
    public void attribute(XmlName name, CharSequence value) {
        requireEncodable(name);
        Chars text = values.forSink(value);
        XmlName written = name;
        if (!name.namespace().isEmpty()) {
            if (name.prefix().equals("xml") && name.localName().equals("space") && "preserve".contentEquals(text)) {
                verbatim();
            }
            written = prefixed(name);
        }
        try {
            sink.attribute(written, text.buffer(), text.start(), text.length());
        } catch (IOException | XMLStreamException e) {
            throw failure(e, text);
        }
    }

    private XmlName prefixed(XmlName name) {
        if (name.namespace().isEmpty()) {
            return name;
        }
        String prefix = prefixes.choose(name.namespace(), name.prefix());
        declare(prefix, name.namespace());
        return prefix.equals(name.prefix()) ? name : XmlName.of(name.namespace(), prefix, name.localName());
    }

    /** Marks the element whose start tag is open as nil. */
    public void nil() {
        attribute(XSI_NIL, "true");
    }

    /** Writes text, escaped. */
    public void text(CharSequence value) {
        Chars text = values.forSink(value);
        try {
            if (beginText(text)) {
                sink.text(text.buffer(), text.start(), text.length());
            }
        } catch (IOException | XMLStreamException e) {
            throw failure(e, text);
        }
    }

    /** Writes text as CDATA, stepping outside the section for what a section cannot hold. */
    public void cdata(CharSequence value) {
        Chars text = values.checked(value);
        try {
            if (beginText(text)) {
                CDataSections.write(text, repertoire, sink);
            }
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    private boolean beginText(Chars text) throws IOException, XMLStreamException {
        if (text.length() == 0) {
            return false;
        }
        verbatim();
        closeStartTag();
        return true;
    }

    private EspalierException failure(Exception cause, Chars value) {
        values.checked(value);
        return failure(cause);
    }
}
