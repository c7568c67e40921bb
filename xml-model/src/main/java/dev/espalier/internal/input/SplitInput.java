package dev.espalier.internal.input;

import dev.espalier.EspalierException;
import dev.espalier.internal.tokenizer.Splicer;
import dev.espalier.internal.tokenizer.XmlReader;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.MarkupBuffer;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A reader of XML with its framing stages, of which others like it can read stretches further on. */
public final class SplitInput {
    /**
     * All that the meaning of a stretch depends on.
     *
     * @param tags made-up markup that brings a new reader into the same state: open elements, or else a whole one
     * @param depth how many elements are open, those of an envelope included
     * @param betweenDocuments whether the stretch is of whole documents, rather than of records inside one
     * @param aliasOfNone what no namespace is read as in the current document
     */
    public record Context(String tags, Charset encoding, int depth, boolean betweenDocuments, String aliasOfNone) {}

    private final DocumentReader reader;
    private final @Nullable AliasReader aliases;
    private final @Nullable EnvelopeReader envelope;
    private final Splicer splicer;

    private SplitInput(
            DocumentReader reader, @Nullable AliasReader aliases, @Nullable EnvelopeReader envelope, XmlReader xml) {
        this.reader = reader;
        this.aliases = aliases;
        this.envelope = envelope;
        this.splicer = xml.splicer();
    }

    /** Returns the means to split what a reader reads, if that is plain bytes of XML and more than so many. */
    public static Optional<SplitInput> of(DocumentReader reader, long leastBytes) {
        AliasReader aliases = reader instanceof AliasReader stage ? stage : null;
        DocumentReader inner = aliases == null ? reader : aliases.reader;
        EnvelopeReader envelope = inner instanceof EnvelopeReader stage ? stage : null;
        return (envelope == null ? inner : envelope.reader) instanceof XmlReader xml && xml.isLargerThan(leastBytes)
                ? Optional.of(new SplitInput(reader, aliases, envelope, xml))
                : Optional.empty();
    }

    public DocumentReader reader() {
        return reader;
    }

    public Splicer splicer() {
        return splicer;
    }

    /** Returns how many elements of the current document are open. */
    public int depth() {
        return envelope == null ? splicer.depth() : envelope.depth();
    }

    /** Returns the context after the current end tag, unless a stretch from there would depend on what came before. */
    public Optional<Context> context() {
        boolean between = depth() == 0;
        if (between
                && ((envelope != null && envelope.hasColumns())
                        || (splicer.depth() == 0 && !splicer.isMultiDocument()))) {
            return Optional.empty();
        }
        String tags = !between
                ? startTag("", "_", splicer.namespaces()) + "<_>".repeat(splicer.depth() - 1)
                : splicer.depth() > 0 ? envelopeTags().get() : "<_></_>";
        String aliasOfNone = between || aliases == null ? "" : aliases.aliasOfNone();
        return Optional.of(new Context(tags, splicer.encoding(), splicer.depth(), between, aliasOfNone))
                .filter(context -> context.encoding.newEncoder().canEncode(tags));
    }

    /** Returns the start tags of the envelope's elements that are open now, to be spelt out if they are needed. */
    public Supplier<String> envelopeTags() {
        EnvelopeElement open = envelope == null || depth() > 0 ? null : envelope.open();
        return open == null
                ? () -> ""
                : () -> open.lineage().stream()
                        .map(element ->
                                startTag(element.name.getPrefix(), element.name.getLocalPart(), element.namespaces))
                        .collect(Collectors.joining());
    }

    private static String startTag(String prefix, String localName, Map<String, String> namespaces) {
        MarkupBuffer tag = new MarkupBuffer(false).markup("<").name(prefix, localName);
        namespaces.forEach(tag::declaration);
        return tag.markup(">").take().toString();
    }

    /** Opens the same source at an offset, as if it had been read up to there. Any thread may call this. */
    public SplitInput readFrom(long offset, Context context) {
        XmlReader xml = splicer.readFrom(offset, context.tags, context.encoding, context.betweenDocuments);
        EnvelopeReader inner = envelope != null && context.betweenDocuments ? envelope.over(xml) : null;
        try {
            if (context.depth == 0) {
                xml.next();
                xml.skipElement();
            }
            for (int i = 0; i < context.depth; i++) {
                xml.next();
                if (inner != null) {
                    inner.enter();
                }
            }
        } catch (EspalierException e) {
            xml.close();
            throw e;
        }
        DocumentReader framed = inner == null ? xml : inner;
        AliasReader outer = aliases == null ? null : aliases.over(framed, context);
        return new SplitInput(outer == null ? framed : outer, outer, inner, xml);
    }
}
