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
import dev.espalier.internal.xml.Xsi;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import javax.xml.namespace.NamespaceContext;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes the nodes of one well-formed document. {@link Prefixes} declares namespaces where they are first needed,
 * {@link TagLayout} indents, and {@link HeadMarkup} says what goes before the root. Not thread-safe.
 *
 * <p>Values are strings or {@link Chars}. One that XML cannot carry throws a {@link DataException} without a place,
 * for the caller to catch and add row and column to. The caller writes no attribute twice.
 */
public final class DocumentWriter {
    /** The name of {@code xsi:type}. */
    public static final XmlName XSI_TYPE = XmlName.of(Xsi.NAMESPACE, "xsi", "type");

    /** The name of {@code xsi:nil}. */
    public static final XmlName XSI_NIL = XmlName.of(Xsi.NAMESPACE, "xsi", "nil");

    private interface Step {
        void run() throws IOException, XMLStreamException;
    }

    private final String destination;
    private final Repertoire repertoire;
    private final Prefixes prefixes;
    private final TagLayout layout;

    /** Whether it writes into a document that another has begun. */
    private final boolean embedded;

    /** Where the bytes go, if other threads can write some of them. */
    private @Nullable OrderedPieces pieces;

    private TagSink sink;
    private OutputOptions options;
    private WritableText values;
    private Map<String, String> omitted = Map.of();
    private boolean inStartTag;
    private boolean started;
    private boolean declared;

    /** The attributes that the head gives the root, for as long as its start tag is open. */
    private @Nullable Map<XmlName, String> ofRoot;

    private DocumentWriter(
            TagSink sink,
            String destination,
            OutputOptions options,
            Prefixes.Snapshot outer,
            int depth,
            boolean embedded) {
        this.sink = sink;
        this.destination = destination;
        this.options = options;
        this.repertoire = Repertoire.of(options.encoding());
        this.layout = new TagLayout(depth, options.indent());
        this.embedded = embedded;
        this.values = followVersion();
        this.prefixes = new Prefixes(outer, layout, this::writeDeclaration);
    }

    DocumentWriter(OrderedPieces utf8, String destination, OutputOptions options) {
        this(
                TagSink.utf8(utf8),
                destination,
                options,
                Prefixes.Snapshot.atStart(options.head().prefixes(), ""),
                0,
                false);
        pieces = utf8;
    }

    /** Writes into someone else's document, where a default namespace may be in scope. */
    DocumentWriter(XMLStreamWriter out, OutputOptions options) {
        this(
                new StaxSink(out),
                "the XMLStreamWriter",
                options,
                Prefixes.Snapshot.atStart(options.head().prefixes(), defaultOf(out.getNamespaceContext())),
                0,
                true);
    }

    private static String defaultOf(@Nullable NamespaceContext outer) {
        return outer == null ? "" : Objects.toString(outer.getNamespaceURI(""), "");
    }

    public Prefixes prefixes() {
        return prefixes;
    }

    /** Takes the parts of the head that the options do not set from the document as it was, if nothing is written yet. */
    public void inherit(DocumentHead original) {
        if (!started && !embedded && !original.equals(DocumentHead.NONE)) {
            options = options.withHead(options.head().orElse(original));
            values = followVersion();
        }
    }

    private WritableText followVersion() {
        if (isXml11()) {
            sink.useXml11();
        }
        return new WritableText(options, sink);
    }

    boolean isXml11() {
        return HeadMarkup.isXml11(options);
    }

    /**
     * Says what to write in place of some namespaces that are declared next. Where a root has no namespace in place of
     * one, that holds for its whole document.
     */
    public void alias(Map<String, String> written, boolean atRoot) {
        if (atRoot) {
            omitted = written.containsValue("") ? written : Map.of();
        }
        sink.alias(written.isEmpty() ? omitted : written, atRoot, prefixes.lacksDefault());
    }

    /** Returns whether no element is open. */
    public boolean isOutsideRoot() {
        return layout.depth() == 0;
    }

    /** Returns whether {@link #handOver} can be used. */
    public boolean canHandOver() {
        return pieces != null;
    }

    /**
     * Has another thread write the next children of the current element, to a writer of its own. If that fails, the
     * calling thread tries again and says {@code true}.
     */
    public void handOver(Workers workers, BiConsumer<DocumentWriter, Boolean> children) {
        attempt(() -> {
            closeStartTag();
            sink.flush();
            Prefixes.Snapshot outer = prefixes.snapshot();
            int depth = layout.depth();
            OutputOptions inside = isIndenting() ? options : options.withIndent(0);
            Map<String, String> aliases = omitted;
            requireNonNull(pieces).add(workers, (bytes, again) -> {
                var piece = new DocumentWriter(TagSink.utf8(bytes), destination, inside, outer.copy(), depth, true);
                piece.alias(aliases, true);
                children.accept(piece, again);
                piece.finish();
            });
        });
    }

    /** Checks each element that is started at this depth from now on against an XSD, as a document of its own. */
    public void validate(DocumentValidator validator, DocumentValidator.Place place) {
        sink = new ValidatingSink(sink, validator, place, prefixes.bindings());
        values = followVersion();
        pieces = null;
    }

    /** Checks an open start tag now, if there is a validator, rather than when the next node is written. */
    public void validateStartTag() {
        if (sink instanceof ValidatingSink validating) {
            endRootTag();
            validating.checkStart();
        }
    }

    /** Starts an element, with the prefix of its name unless the head demands another. */
    public void start(XmlName name) {
        if (isOutsideRoot()) {
            writeProlog(name);
            startChild(name);
            completeRoot();
        } else {
            startChild(name);
        }
    }

    /** Starts an element that declares namespaces, by prefix. Its own prefix is then the one for its namespace. */
    public void start(XmlName name, Map<String, String> declarations) {
        boolean isRoot = isOutsideRoot();
        if (isRoot) {
            writeProlog(name);
        }
        prefixes.enter(openTag(name), declarations);
        if (isRoot) {
            completeRoot();
        }
    }

    /** Starts an element inside another. Callers who know that keep the work for a root out of their compiled loops. */
    public void startChild(XmlName name) {
        prefixes.enter(openTag(name));
    }

    private void writeProlog(XmlName root) {
        if (!embedded) {
            HeadMarkup.prolog(options.head(), prefixes.renamed(root)).forEach(this::writeAside);
            attempt(this::beginOutsideRoot);
        }
    }

    private XmlName openTag(XmlName given) {
        XmlName name = prefixes.renamed(given);
        repertoire.require(name);
        try {
            beginInside();
            sink.startTag(name);
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
        layout.push(name);
        inStartTag = true;
        return name;
    }

    private void completeRoot() {
        options.head().prefixes().forEach((prefix, uri) -> {
            if (!prefix.equals(layout.innermost().prefix())) {
                prefixes.bind(prefix, uri);
            }
        });
        if (!options.head().schemaLocations().isEmpty()) {
            ofRoot = HeadMarkup.rootAttributes(options.head(), layout.innermost());
        }
    }

    private void endRootTag() {
        Map<XmlName, String> attributes = ofRoot;
        if (attributes != null) {
            ofRoot = null;
            attributes.forEach(this::attribute);
        }
    }

    private void writeDeclaration(String prefix, String uri) {
        repertoire.require(prefix);
        attempt(() -> sink.namespace(prefix, LegalText.of(uri, options.illegalCharacters())));
    }

    /** Adds an attribute to the open start tag. It gets another prefix if its own is taken. */
    public void attribute(XmlName name, CharSequence value) {
        repertoire.require(name);
        Chars text = values.forSink(value);
        XmlName written = name;
        prefixes.declareFor(value);
        if (!name.namespace().isEmpty()) {
            if (ofRoot != null && ofRoot.keySet().stream().anyMatch(name::means)) {
                return;
            }
            if (name.prefix().equals("xml") && name.localName().equals("space") && "preserve".contentEquals(text)) {
                verbatim();
            }
            written = prefixes.ofAttribute(name);
        }
        try {
            sink.attribute(written, text.buffer(), text.start(), text.length());
        } catch (IOException | XMLStreamException e) {
            throw failure(e, text);
        }
    }

    /** Writes an element that holds only text. */
    public void leaf(XmlName name, CharSequence value) {
        if (value.length() == 0 || !prefixes.isReady(name) || isOutsideRoot()) {
            start(name);
            text(value);
            end();
            return;
        }
        repertoire.require(name);
        endRootTag();
        Chars text = values.forSink(value);
        try {
            beginInside();
            sink.leaf(name, text.buffer(), text.start(), text.length());
        } catch (IOException | XMLStreamException e) {
            throw failure(e, text);
        }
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
        attempt(() -> {
            if (beginText(text)) {
                CDataSections.write(text, repertoire, sink);
            }
        });
    }

    /** Completes the start tag first, because attributes borrow the same buffer as text. */
    private void beforeText(CharSequence value) {
        if (inStartTag) {
            prefixes.declareFor(value);
            endRootTag();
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

    /** Adds no indentation inside the current element. Call it before the first child if text may follow one. */
    public void verbatim() {
        layout.verbatim();
    }

    /** Returns whether children of the current element are indented. */
    public boolean isIndenting() {
        return layout.isIndenting();
    }

    /**
     * Writes a comment, processing instruction or DOCTYPE that a parser has accepted, unless the head replaces it. An
     * instruction named {@code xml} that comes first is written in place of the usual declaration.
     */
    public void aside(Aside aside) {
        boolean isDeclaration = aside.target().equals("xml");
        declared |= isDeclaration;
        if (!isOutsideRoot() || !(HeadMarkup.replaces(options.head(), aside) || (isDeclaration && embedded))) {
            writeAside(aside);
        }
    }

    private void writeAside(Aside aside) {
        repertoire.require(aside.target());
        repertoire.require(aside.text());
        attempt(() -> {
            beginInside();
            beginOutsideRoot();
            sink.aside(aside);
        });
    }

    /** Gives the current element an end tag of its own, even if it stays empty. */
    public void keepEndTag() {
        attempt(this::closeStartTag);
    }

    /** Ends the current element. */
    public void end() {
        try {
            if (inStartTag) {
                endRootTag();
                inStartTag = false;
                sink.endEmpty();
            } else {
                layout.indent(layout.depth() - 1, sink);
                sink.endTag(layout.innermost());
            }
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
        prefixes.leave();
        layout.pop();
    }

    /** Ends the line after the last node of a document, as indenting does anyway. */
    public void endLastLine() {
        if (!embedded && !isIndenting()) {
            attempt(() -> layout.startLine(0, sink));
        }
    }

    void finish() {
        attempt(() -> {
            if (!embedded) {
                layout.indent(0, sink);
            }
            sink.finish();
        });
    }

    private void beginInside() throws IOException, XMLStreamException {
        closeStartTag();
        if (!isOutsideRoot()) {
            layout.indent(layout.depth(), sink);
        }
    }

    private void beginOutsideRoot() throws IOException, XMLStreamException {
        if (isOutsideRoot() && !embedded) {
            if (!declared && (options.declaration() || isXml11())) {
                aside(HeadMarkup.declaration(options));
            }
            if (started) {
                layout.startLine(0, sink);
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

    private void attempt(Step step) {
        try {
            step.run();
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    private EspalierException failure(Exception cause, Chars value) {
        values.checked(value);
        return failure(cause);
    }

    private EspalierException failure(Exception cause) {
        return EspalierException.io(
                "write",
                destination,
                cause instanceof IOException io ? io : new IOException(cause.getMessage(), cause));
    }
}
