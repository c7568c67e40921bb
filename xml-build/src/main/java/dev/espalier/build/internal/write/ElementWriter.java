package dev.espalier.build.internal.write;

import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.internal.tokenizer.TagSink;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import java.io.IOException;
import java.util.Arrays;
import javax.xml.stream.XMLStreamException;

/** The half of {@link DocumentWriter} that nests elements, declares their namespaces and indents them. */
public abstract sealed class ElementWriter permits DocumentWriter {
    private static final int NOWHERE = Integer.MAX_VALUE;

    TagSink sink;
    final String destination;
    final OutputOptions options;
    final Repertoire repertoire;
    final PrefixScopes prefixes;

    private char[] lineStart = {'\n'};
    private XmlName[] open;
    private int depth;

    /** The depth of the outermost open element in which white space would be data, or -1 if none is wanted. */
    private int verbatimFrom;

    private final boolean embedded;
    private boolean inStartTag;
    private boolean started;

    /**
     * Where a writer starts.
     *
     * @param embedded whether that is in a document that another writes
     */
    record Position(PrefixScopes prefixes, int depth, boolean indenting, boolean embedded) {}

    ElementWriter(TagSink sink, String destination, OutputOptions options, Position start) {
        this.sink = sink;
        this.destination = destination;
        this.options = options;
        this.repertoire = new Repertoire(options.encoding());
        this.prefixes = start.prefixes.copy();
        this.depth = start.depth;
        this.open = new XmlName[depth + 16];
        this.verbatimFrom = start.indenting && options.indent() > 0 ? NOWHERE : -1;
        this.embedded = start.embedded;
    }

    /** Returns where another writer would start, to write the next children of the current element. */
    final Position position() {
        return new Position(prefixes.copy(), depth, isIndenting(), true);
    }

    /** Starts an element, with the prefix of its name. */
    public final void start(XmlName name) {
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
        if (!prefixes.binds(name)) {
            declare(name.prefix(), name.namespace());
        }
    }

    /** Declares a prefix, unless it is in scope. Call it before any attribute, and never against the element's name. */
    public final void declare(String prefix, String uri) {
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
    public final void verbatim() {
        verbatimFrom = Math.min(verbatimFrom, depth);
    }

    /** Returns whether children of the current element are indented. */
    public final boolean isIndenting() {
        return verbatimFrom == NOWHERE;
    }

    /** Writes a comment, processing instruction or DOCTYPE that a parser has accepted. */
    public final void aside(Aside aside) {
        repertoire.require(aside.markup());
        try {
            beginNode();
            sink.aside(aside);
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    /** Ends the current element. */
    public final void end() {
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

    final void finish() {
        try {
            if (!embedded) {
                indent(0);
            }
            sink.finish();
        } catch (IOException | XMLStreamException e) {
            throw failure(e);
        }
    }

    final void beginNode() throws IOException, XMLStreamException {
        closeStartTag();
        if (depth > 0) {
            indent(depth);
        } else if (started && !embedded) {
            sink.text(lineStart, 0, 1);
        }
        started = true;
    }

    final void closeStartTag() throws IOException, XMLStreamException {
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

    final void requireEncodable(XmlName name) {
        if (!repertoire.isComplete()) {
            repertoire.require(name.toString());
        }
    }

    final EspalierException failure(Exception cause) {
        return EspalierException.io(
                "write",
                destination,
                cause instanceof IOException io ? io : new IOException(cause.getMessage(), cause));
    }
}
