package dev.espalier.build.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.TagSink;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.tokenizer.XmlWriters;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.NamespaceScope;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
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
public final class DocumentWriter {
    /** The name of {@code xsi:type}. */
    public static final XmlName XSI_TYPE = XmlName.of(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "xsi", "type");
    /** The name of {@code xsi:nil}. */
    public static final XmlName XSI_NIL = XmlName.of(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "xsi", "nil");

    private static final int NOWHERE = Integer.MAX_VALUE;

    private TagSink sink;
    private final String destination;
    private final OutputOptions options;
    private final Repertoire repertoire;
    private final NamespaceScope prefixes;

    private char[] lineStart = {'\n'};
    private XmlName[] open;
    private int depth;

    /** The depth of the outermost open element in which white space would be data, or -1 if none is wanted. */
    private int verbatimFrom;

    private final boolean embedded;
    private boolean inStartTag;
    private boolean started;

    /** Where the bytes go, if other threads can write some of them. */
    private final @Nullable OrderedPieces pieces;

    private WritableText values;

    /**
     * Where a writer starts.
     *
     * @param embedded whether that is in a document that another writes
     */
    private record Position(NamespaceScope prefixes, int depth, boolean indenting, boolean embedded) {}

    private DocumentWriter(
            TagSink sink, @Nullable OrderedPieces pieces, String destination, OutputOptions options, Position start) {
        this.sink = sink;
        this.destination = destination;
        this.options = options;
        this.repertoire = new Repertoire(options.encoding());
        this.prefixes = start.prefixes;
        this.depth = start.depth;
        this.open = new XmlName[depth + 16];
        this.verbatimFrom = start.indenting && options.indent() > 0 ? NOWHERE : -1;
        this.embedded = start.embedded;
        this.pieces = pieces;
        this.values = new WritableText(options.illegalCharacters(), !(sink instanceof StaxSink));
    }

    DocumentWriter(OrderedPieces utf8, String destination, OutputOptions options) {
        this(XmlWriters.utf8(utf8), utf8, destination, options, new Position(new NamespaceScope(), 0, true, false));
    }

    /** Writes into someone else's document, where a default namespace may be in scope. */
    DocumentWriter(XMLStreamWriter out, OutputOptions options) {
        this(
                new StaxSink(out),
                null,
                "the XMLStreamWriter",
                options,
                new Position(new NamespaceScope(), 0, true, true));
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
        NamespaceScope scope = prefixes.copy();
        int outer = depth;
        boolean indenting = isIndenting();
        try {
            closeStartTag();
            sink.flush();
            whole.add(workers, (bytes, again) -> {
                var piece = new DocumentWriter(
                        XmlWriters.utf8(bytes),
                        null,
                        destination,
                        options,
                        new Position(scope.copy(), outer, indenting, true));
                children.accept(piece, again);
                piece.finish();
            });
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Checks each element that is started at this depth from now on against an XSD, as a document of its own. */
    public void validate(Schema schema) {
        sink = new ValidatingSink(sink, schema, prefixes.bindings());
        values = new WritableText(options.illegalCharacters(), false);
    }

    /** Checks an open start tag now, if there is a validator, rather than when the next node is written. */
    public void validateStartTag() {
        if (sink instanceof ValidatingSink validating) {
            validating.checkStart();
        }
    }

    /** Starts an element, with the prefix of its name. */
    public void start(XmlName name) {
        startTag(name);
        if (!binds(name)) {
            declare(name.prefix(), name.namespace());
        }
    }

    /** Starts an element that declares namespaces, by prefix. Its own prefix is then the one for its namespace. */
    public void start(XmlName name, Map<String, String> declarations) {
        startTag(name);
        declarations.forEach(this::declare);
        declare(name.prefix(), name.namespace());
        if (!name.prefix().equals(prefixOf(name.namespace()))) {
            prefixes.bind(depth, name.prefix(), name.namespace());
        }
    }

    private boolean binds(XmlName name) {
        return name.prefix().equals(prefixes.prefixOf(name.namespace()))
                || prefixes.binds(name.prefix(), name.namespace());
    }

    /** Returns the prefix that was last declared or used for a namespace, or null if it has none here. */
    public @Nullable String prefixOf(String namespace) {
        return prefixes.prefixOf(namespace);
    }

    /** Does the same for the next element, if that makes some declarations. */
    public @Nullable String prefixOf(String namespace, Map<String, String> declarations) {
        declarations.forEach((prefix, uri) -> {
            if (!prefixes.binds(prefix, uri)) {
                prefixes.bind(depth + 1, prefix, uri);
            }
        });
        String prefix = prefixes.prefixOf(namespace);
        prefixes.leave(depth + 1);
        return prefix;
    }

    private void startTag(XmlName name) {
        requireEncodable(name);
        try {
            beginNode();
            sink.startTag(name);
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
        if (depth == open.length) {
            open = Arrays.copyOf(open, depth * 2);
        }
        open[depth++] = name;
        inStartTag = true;
    }

    /** Declares a prefix, unless it is in scope. Call it before any attribute, and never against the element's name. */
    public void declare(String prefix, String uri) {
        if (!prefixes.binds(prefix, uri)) {
            repertoire.require(prefix);
            prefixes.bind(depth, prefix, uri);
            try {
                sink.namespace(prefix, LegalText.of(uri, options.illegalCharacters()));
            } catch (IOException | XMLStreamException e) {
                throw failure(e);
            }
        }
    }

    /** Adds no indentation inside the current element. Call it before the first child if text may follow one. */
    public void verbatim() {
        verbatimFrom = Math.min(verbatimFrom, depth);
    }

    /** Returns whether children of the current element are indented. */
    public boolean isIndenting() {
        return verbatimFrom == NOWHERE;
    }

    /** Writes a comment, processing instruction or DOCTYPE that a parser has accepted. */
    public void aside(Aside aside) {
        repertoire.require(aside.markup());
        try {
            beginNode();
            sink.aside(aside);
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Ends the current element. */
    public void end() {
        try {
            if (inStartTag) {
                inStartTag = false;
                sink.endEmpty();
            } else {
                indent(depth - 1);
                sink.endTag(open[depth - 1]);
            }
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
        prefixes.leave(depth);
        if (verbatimFrom == depth--) {
            verbatimFrom = NOWHERE;
        }
    }

    void finish() {
        try {
            if (!embedded) {
                indent(0);
            }
            sink.finish();
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    private void beginNode() throws IOException, XMLStreamException {
        closeStartTag();
        if (depth > 0) {
            indent(depth);
        } else if (started && !embedded) {
            sink.text(lineStart, 0, 1);
        }
        started = true;
    }

    private void closeStartTag() throws IOException, XMLStreamException {
        if (inStartTag) {
            inStartTag = false;
            sink.content();
        }
    }

    private void indent(int level) throws IOException, XMLStreamException {
        if (isIndenting()) {
            int length = 1 + level * options.indent();
            if (length > lineStart.length) {
                lineStart = ("\n" + " ".repeat(length * 2)).toCharArray();
            }
            sink.text(lineStart, 0, length);
        }
    }

    private void requireEncodable(XmlName name) {
        if (!repertoire.isComplete()) {
            repertoire.require(name.toString());
        }
    }

    private EspalierException failure(Exception cause) {
        return EspalierException.io(
                "write",
                destination,
                cause instanceof IOException io ? io : new IOException(cause.getMessage(), cause));
    }

    /** Writes an element that holds only text. */
    public void leaf(XmlName name, CharSequence value) {
        if (value.length() == 0 || !binds(name)) {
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
        String prefix = prefixOf(name.namespace());
        return prefix != null
                ? XmlName.qualified(prefix, name.localName())
                : prefixed(name).toString();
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

    /** Returns a name with a prefix that stands for its namespace already or is free to: never one that would hide another. */
    private XmlName prefixed(XmlName name) {
        if (name.namespace().isEmpty() || (!name.prefix().isEmpty() && binds(name))) {
            return name;
        }
        String prefix = prefixes.attributePrefixOf(name.namespace());
        if (prefix == null) {
            prefix = name.prefix();
            for (int n = 1; prefix.isEmpty() || prefixes.isDeclared(prefix); n++) {
                prefix = "ns" + n;
            }
            declare(prefix, name.namespace());
        }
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
