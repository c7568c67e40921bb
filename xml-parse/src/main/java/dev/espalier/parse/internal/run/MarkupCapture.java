package dev.espalier.parse.internal.run;

import dev.espalier.ReadLimits;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.internal.xml.Limit;
import dev.espalier.internal.xml.MarkupBuffer;
import dev.espalier.internal.xml.NamespaceScope;
import dev.espalier.internal.xml.ValuePrefixes;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.Predicate;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/**
 * Turns what a reader passes over into XML text that parses by itself, because it declares the prefixes it uses. Each
 * result is lent until the next call.
 */
public final class MarkupCapture {
    private final DocumentReader reader;
    private final ReadLimits limits;
    private final MarkupBuffer out;
    private final NamespaceScope scope = new NamespaceScope();
    private int depth;
    private boolean inStartTag;

    /** What is to be left out, for each open element; empty if nothing is. */
    private final Deque<Exclusions> exclusions = new ArrayDeque<>();

    private Runnable onExclusion = () -> {};

    public MarkupCapture(DocumentReader reader, ReadLimits limits) {
        this.reader = reader;
        this.limits = limits;
        this.out = new MarkupBuffer("1.1".equals(reader.head().version()));
    }

    /** Makes the next element or content lack what excluded paths match from the reader's element down. */
    public MarkupCapture without(Exclusions atElement, Runnable onExclusion) {
        this.exclusions.push(atElement);
        this.onExclusion = onExclusion;
        return this;
    }

    /** Returns the element at whose start tag the reader is, and leaves the reader at its end tag. */
    public Chars element() {
        startTag();
        copyContent();
        endTag();
        return out.take();
    }

    /** Returns what is inside the element at whose start tag the reader is, and leaves the reader at its end tag. */
    public Chars content() {
        copyContent();
        return out.take();
    }

    /** Returns some attributes of the reader's start tag, on an empty element named {@code attributes}. */
    public Chars attributes(BitSet indexes) {
        open("", "attributes");
        indexes.stream().forEach(this::attribute);
        endTag();
        return out.take();
    }

    private void copyContent() {
        int outside = depth;
        for (int event = reader.next(); event != DocumentReader.END || depth > outside; event = reader.next()) {
            if (exclusions.isEmpty() || !skipIfExcluded(event)) {
                add(event);
            }
        }
        exclusions.clear();
    }

    private boolean skipIfExcluded(int event) {
        if (event == DocumentReader.START) {
            exclusions.push(exclusions.element().child(new QName(reader.namespace(), reader.localName())));
            if (excludes(Exclusions::matchesElement)) {
                reader.skipElement();
                exclusions.pop();
                return true;
            }
        } else if (event == DocumentReader.END) {
            exclusions.pop();
        }
        return event == DocumentReader.TEXT && excludes(Exclusions::matchesText);
    }

    private boolean excludes(Predicate<Exclusions> matches) {
        boolean excluded = matches.test(exclusions.element());
        if (excluded) {
            onExclusion.run();
        }
        return excluded;
    }

    /** Adds the event that the reader is at, for a caller that moves it on itself and ends with {@link #take}. */
    public void add(int event) {
        if (event == DocumentReader.START) {
            startTag();
        } else if (event == DocumentReader.END && depth > 0) {
            endTag();
        } else if (event == DocumentReader.TEXT) {
            Chars piece = reader.text();
            if (inStartTag) {
                bindPrefixesOf(piece);
            }
            closeStartTag();
            out.text(piece);
        }
        if (out.length() > limits.maxValueSize()) {
            throw Limit.VALUE_SIZE.passed(limits, reader.location());
        }
    }

    /** Returns the element whose events were added, or its content if its start tag was not. */
    public Chars take() {
        return out.take();
    }

    /** A qualified name is worth nothing without the declaration of its prefix. */
    private void bindPrefixesOf(Chars value) {
        ValuePrefixes.in(value).forEach(this::bindIfDeclared);
    }

    private void startTag() {
        open(reader.prefix(), reader.localName());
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

    private void open(String prefix, String localName) {
        closeStartTag();
        out.markup("<").name(prefix, localName);
        inStartTag = true;
        depth++;
    }

    private void closeStartTag() {
        if (inStartTag) {
            out.markup(">");
            inStartTag = false;
        }
    }

    private void attribute(int index) {
        if (!exclusions.isEmpty()
                && excludes(at -> at.matchesAttribute(
                        new QName(reader.attributeNamespace(index), reader.attributeLocalName(index))))) {
            return;
        }
        String prefix = reader.attributePrefix(index);
        if (!prefix.isEmpty()) {
            bind(prefix, reader.attributeNamespace(index));
        }
        Chars value = reader.attributeValue(index);
        bindPrefixesOf(value);
        out.attribute(prefix, reader.attributeLocalName(index), value);
    }

    private void bindIfDeclared(String prefix) {
        String namespace = reader.resolve(prefix);
        if (namespace != null) {
            bind(prefix, namespace);
        }
    }

    private void bind(String prefix, String asRead) {
        String namespace = reader.asWritten(prefix, asRead);
        if (!scope.binds(prefix, namespace) && !prefix.equals(XMLConstants.XMLNS_ATTRIBUTE)) {
            scope.bind(depth, prefix, namespace);
            out.declaration(prefix, namespace);
        }
    }

    private void endTag() {
        if (inStartTag) {
            out.markup("/>");
            inStartTag = false;
        } else {
            out.markup("</").name(reader.prefix(), reader.localName()).markup(">");
        }
        scope.leave(depth--);
    }
}
