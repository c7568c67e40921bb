package dev.espalier.build.internal.write;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.DocumentHead;
import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.TagSink;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.internal.xml.NamespaceScope;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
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

    private final TagSink syntax;

    /** The syntax, or a validator in front of it. */
    private TagSink sink;

    private final String destination;
    private OutputOptions options;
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
    private boolean declared;

    /** Where the bytes go, if other threads can write some of them. */
    private final @Nullable OrderedPieces pieces;

    private WritableText values;
    private Map<String, String> omitted = Map.of();
    private @Nullable DemandedPrefixes demanded;

    /** The attributes that the head gives the root, for as long as its start tag is open. */
    private Map<XmlName, String> ofRoot = Map.of();

    /**
     * Where a writer starts.
     *
     * @param embedded whether that is in a document that another writes
     */
    private record Position(NamespaceScope prefixes, int depth, boolean indenting, boolean embedded) {}

    private DocumentWriter(
            TagSink sink, @Nullable OrderedPieces pieces, String destination, OutputOptions options, Position start) {
        this.syntax = sink;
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
        this.values = followVersion();
        this.demanded = DemandedPrefixes.of(options.head().prefixes());
    }

    DocumentWriter(OrderedPieces utf8, String destination, OutputOptions options) {
        this(TagSink.utf8(utf8), utf8, destination, options, new Position(new NamespaceScope(), 0, true, false));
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

    /** Takes the parts of the head that the options do not set from the document as it was, if nothing is written yet. */
    public void inherit(DocumentHead original) {
        if (!started && !embedded) {
            options = options.withHead(options.head().orElse(original));
            values = followVersion();
        }
    }

    private WritableText followVersion() {
        if (isXml11()) {
            syntax.useXml11();
        }
        return new WritableText(options, sink.equals(syntax) && !(syntax instanceof StaxSink));
    }

    /**
     * Says what to write in place of some namespaces that are declared next. Where a root has no namespace in place of
     * one, that holds for its whole document.
     */
    public void alias(Map<String, String> written, boolean atRoot) {
        if (atRoot) {
            omitted = written.containsValue("") ? written : Map.of();
        }
        syntax.alias(written.isEmpty() ? omitted : written, atRoot, prefixes.binds("", ""));
    }

    /** Returns whether no element is open. */
    public boolean isOutsideRoot() {
        return depth == 0;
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
        DemandedPrefixes renaming = demanded == null ? null : demanded.copy();
        try {
            closeStartTag();
            sink.flush();
            Map<String, String> aliases = omitted;
            whole.add(workers, (bytes, again) -> {
                var piece = new DocumentWriter(
                        TagSink.utf8(bytes),
                        null,
                        destination,
                        options,
                        new Position(scope.copy(), outer, indenting, true));
                piece.demanded = renaming == null ? null : renaming.copy();
                piece.alias(aliases, true);
                children.accept(piece, again);
                piece.finish();
            });
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Checks each element that is started at this depth from now on against an XSD, as a document of its own. */
    public void validate(DocumentValidator validator, DocumentValidator.Place place) {
        sink = new ValidatingSink(sink, validator, place, prefixes.bindings());
        values = followVersion();
    }

    /** Checks an open start tag now, if there is a validator, rather than when the next node is written. */
    public void validateStartTag() {
        endRootTag();
        if (sink instanceof ValidatingSink validating) {
            validating.checkStart();
        }
    }

    /** Returns whether the document is XML 1.1. */
    public boolean isXml11() {
        return HeadMarkup.isXml11(options);
    }

    /** Starts an element, with the prefix of its name unless the head demands another. */
    public void start(XmlName name) {
        XmlName written = startTag(name);
        if (!binds(written)) {
            bind(written.prefix(), written.namespace());
        }
        if (depth == 1) {
            startRoot();
        }
    }

    /** Starts an element that declares namespaces, by prefix. Its own prefix is then the one for its namespace. */
    public void start(XmlName name, Map<String, String> declarations) {
        XmlName written = startTag(name);
        declarations.forEach(this::declare);
        bind(written.prefix(), written.namespace());
        if (!written.prefix().equals(prefixOf(written.namespace()))) {
            prefixes.bind(depth, written.prefix(), written.namespace());
        }
        if (depth == 1) {
            startRoot();
        }
    }

    private void startRoot() {
        options.head().prefixes().forEach((prefix, uri) -> {
            if (!prefix.equals(open[0].prefix())) {
                bind(prefix, uri);
            }
        });
        ofRoot = HeadMarkup.rootAttributes(options.head(), open[0]);
    }

    private void endRootTag() {
        if (!ofRoot.isEmpty()) {
            Map<XmlName, String> attributes = ofRoot;
            ofRoot = Map.of();
            attributes.forEach(this::attribute);
        }
    }

    private XmlName renamed(XmlName name) {
        return demanded == null ? name : demanded.rename(name);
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

    private XmlName startTag(XmlName given) {
        XmlName name = renamed(given);
        requireEncodable(name);
        if (depth == 0 && !embedded) {
            HeadMarkup.prolog(options.head(), name).forEach(this::writeAside);
        }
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
        return name;
    }

    /** Declares a prefix, unless it is in scope. Call it before any attribute, and never against the element's name. */
    public void declare(String prefix, String uri) {
        if (demanded == null || !demanded.displaces(prefix, uri)) {
            bind(prefix, uri);
        }
    }

    /** Declares a prefix that names further in will have, unless it stands for something already. */
    public void offer(String prefix, String uri) {
        if (!prefixes.isDeclared(prefix)) {
            declare(prefix, uri);
        }
    }

    /** Gives a value the declarations that the head has displaced, as its prefixes are data. */
    private void declarePrefixesOf(CharSequence value) {
        if (demanded != null && inStartTag) {
            demanded.forEachUsedBy(value, (prefix, uri) -> {
                if (!prefixes.isDeclared(prefix)) {
                    bind(prefix, uri);
                }
            });
        }
    }

    private void bind(String prefix, String uri) {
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

    /**
     * Writes a comment, processing instruction or DOCTYPE that a parser has accepted, unless the head replaces it. An
     * instruction named {@code xml} that comes first is written in place of the usual declaration.
     */
    public void aside(Aside aside) {
        boolean isDeclaration = aside.target().equals("xml");
        declared |= isDeclaration;
        if (depth > 0 || !(HeadMarkup.replaces(options.head(), aside) || (isDeclaration && embedded))) {
            writeAside(aside);
        }
    }

    private void writeAside(Aside aside) {
        repertoire.require(aside.markup());
        try {
            beginNode();
            sink.aside(aside);
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Gives the current element an end tag of its own, even if it stays empty. */
    public void keepEndTag() {
        try {
            closeStartTag();
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Ends the line after the last node of a document, as indenting does anyway. */
    public void endLastLine() {
        try {
            if (!embedded && !isIndenting()) {
                sink.text(lineStart, 0, 1);
            }
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Ends the current element. */
    public void end() {
        try {
            if (inStartTag) {
                endRootTag();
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
        } else if (!embedded) {
            if (!declared && (options.declaration() || isXml11())) {
                aside(HeadMarkup.declaration(options));
            }
            if (started) {
                sink.text(lineStart, 0, 1);
            }
            started = true;
        }
    }

    private void closeStartTag() throws IOException, XMLStreamException {
        if (inStartTag) {
            endRootTag();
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
        if (value.length() == 0 || !binds(name) || demanded != null || depth == 0) {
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
    public String qualify(XmlName given) {
        XmlName name = renamed(given);
        String prefix = prefixOf(name.namespace());
        return prefix != null
                ? XmlName.qualified(prefix, name.localName())
                : prefixed(name).toString();
    }

    /** Returns a value that is a qualified name, so that it means the same under the prefixes that the head demands. */
    public Chars requalify(Chars value) {
        return demanded == null ? value : new Chars().set(demanded.requalify(value.toString()));
    }

    /** Adds an attribute to the open start tag. It gets another prefix if its own is taken. */
    public void attribute(XmlName name, CharSequence value) {
        requireEncodable(name);
        Chars text = values.forSink(value);
        XmlName written = name;
        declarePrefixesOf(value);
        if (!name.namespace().isEmpty()) {
            if (!ofRoot.isEmpty() && ofRoot.keySet().stream().anyMatch(name::means)) {
                return;
            }
            if (name.prefix().equals("xml") && name.localName().equals("space") && "preserve".contentEquals(text)) {
                verbatim();
            }
            written = prefixed(renamed(name));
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
            bind(prefix, name.namespace());
        }
        return prefix.equals(name.prefix()) ? name : XmlName.of(name.namespace(), prefix, name.localName());
    }

    /** Marks the element whose start tag is open as nil. */
    public void nil() {
        attribute(XSI_NIL, "true");
    }

    /** Writes text, escaped. */
    public void text(CharSequence value) {
        beforeText(value);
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
        beforeText(value);
        Chars text = values.checked(value);
        try {
            if (beginText(text)) {
                CDataSections.write(text, repertoire, sink);
            }
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Completes the start tag first, because attributes borrow the same buffer as text. */
    private void beforeText(CharSequence value) {
        declarePrefixesOf(value);
        endRootTag();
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
