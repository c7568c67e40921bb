package dev.espalier.build.internal.write;

import dev.espalier.internal.tokenizer.TagSink;
import dev.espalier.internal.tokenizer.XmlName;
import java.io.IOException;
import java.util.Arrays;
import javax.xml.stream.XMLStreamException;

/** Keeps the open elements of a {@link DocumentWriter}, and breaks and indents lines where white space is no data. */
final class TagLayout {
    private static final int NOWHERE = Integer.MAX_VALUE;

    private final int indent;
    private char[] lineStart = {'\n'};
    private XmlName[] open;
    private int depth;

    /** The depth of the outermost open element in which white space would be data, or -1 if none is wanted. */
    private int verbatimFrom;

    /** Starts inside so many elements that another writes. */
    TagLayout(int depth, int indent) {
        this.depth = depth;
        this.indent = indent;
        this.open = new XmlName[depth + 16];
        this.verbatimFrom = indent > 0 ? NOWHERE : -1;
    }

    int depth() {
        return depth;
    }

    void push(XmlName name) {
        if (depth == open.length) {
            open = Arrays.copyOf(open, depth * 2);
        }
        open[depth++] = name;
    }

    XmlName innermost() {
        return open[depth - 1];
    }

    void pop() {
        if (verbatimFrom == depth--) {
            verbatimFrom = NOWHERE;
        }
    }

    void verbatim() {
        verbatimFrom = Math.min(verbatimFrom, depth);
    }

    boolean isIndenting() {
        return verbatimFrom == NOWHERE;
    }

    /** Starts a line for a node that has so many elements around it, unless that would be data. */
    void indent(int level, TagSink sink) throws IOException, XMLStreamException {
        if (isIndenting()) {
            startLine(level, sink);
        }
    }

    void startLine(int level, TagSink sink) throws IOException, XMLStreamException {
        int length = 1 + level * indent;
        if (length > lineStart.length) {
            lineStart = ("\n" + " ".repeat(length * 2)).toCharArray();
        }
        sink.text(lineStart, 0, length);
    }
}
