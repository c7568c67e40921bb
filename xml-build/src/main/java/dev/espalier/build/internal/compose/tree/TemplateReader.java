package dev.espalier.build.internal.compose.tree;

import dev.espalier.DocumentHead;
import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.build.internal.write.MarkupInserter;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.tokenizer.XmlNames;
import dev.espalier.internal.tokenizer.XmlReader;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Dtd;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses documents and fragments into templates, within limits. Not thread-safe. */
public final class TemplateReader {
    /** Goes around each of several pieces. None of them holds this name, so none can pass for more or less than one. */
    private static final String PIECE = "_._";

    private final ReadLimits limits;
    private final @Nullable Dtd dtd;
    private DocumentHead head = DocumentHead.NONE;
    private final MarkupInserter markup;
    private final XmlNames names = new XmlNames();
    private final List<Aside> asides = new ArrayList<>();

    /** A document: its root element and what stands around it, and how it was written. */
    public record Parsed(List<Template> content, Original original) {}

    /** @param dtd gives the entities of documents, if their schema is a DTD */
    public TemplateReader(ReadLimits limits, @Nullable Dtd dtd) {
        this.dtd = dtd;
        this.limits = limits;
        this.markup = new MarkupInserter(limits);
    }

    public Parsed document(Source source) {
        try (Original.Watcher bytes = new Original.Watcher(source.open())) {
            List<Template> content = contentOf(source.copiedTo(Source.of(bytes)));
            return new Parsed(content, bytes.original(head));
        } catch (IOException e) {
            throw EspalierException.io("read", source, e);
        }
    }

    private List<Template> contentOf(Source source) {
        TemplateBuilder builder = new TemplateBuilder(false);
        asides.clear();
        try (XmlReader reader =
                new XmlInput(limits, dtd, dtd != null, 0).open(source).keepAsidesIn(asides)) {
            read(reader, builder, true);
        } catch (SyntaxException e) {
            if (hasElement(builder)) {
                throw new SyntaxException(
                        e.location().orElseThrow(),
                        "The target goes on after its first element, so it is several fragments and not a document."
                                + " Add a root first: put one element around them, or join them under a root.",
                        e);
            }
            throw e;
        }
        if (!hasElement(builder)) {
            throw new SyntaxException(
                    Location.of(source.name()), "The target is empty. It needs a root element.", null);
        }
        return builder.result();
    }

    private static boolean hasElement(TemplateBuilder builder) {
        return builder.result().stream().anyMatch(ElementTemplate.class::isInstance);
    }

    /**
     * Returns the elements and text of a piece of XML.
     *
     * @param namespaces in scope for it, by prefix
     * @throws DataException without a place, if it is not well-formed
     */
    public List<Template> fragment(String xml, Map<String, String> namespaces) {
        TemplateBuilder builder = new TemplateBuilder(true);
        asides.clear();
        try (XmlReader reader = markup.open(xml, namespaces, asides)) {
            read(reader, builder, false);
        } catch (EspalierException e) {
            throw MarkupInserter.explain(xml, e);
        }
        return builder.result();
    }

    /** Returns what {@link #fragment} does for each piece, in one go, or nothing if any piece may be at fault. */
    public List<List<Template>> soundFragments(List<String> pieces, Map<String, String> namespaces) {
        StringBuilder all = new StringBuilder(
                pieces.stream().mapToInt(piece -> piece.length() + 16).sum());
        for (String piece : pieces) {
            if (piece.contains(PIECE)) {
                return List.of();
            }
            all.append("<" + PIECE + ">")
                    .append(MarkupInserter.withoutDeclaration(piece))
                    .append("</" + PIECE + ">");
        }
        try {
            List<Template> wrapped = fragment(all.toString(), namespaces);
            return wrapped.size() != pieces.size()
                    ? List.of()
                    : wrapped.stream()
                            .map(each -> Arrays.asList(((ElementTemplate) each).content))
                            .toList();
        } catch (EspalierException toBeToldOfOnePiece) {
            return List.of();
        }
    }

    private void read(XmlReader reader, TemplateBuilder builder, boolean isDocument) {
        int event;
        boolean hasEndTag = false;
        do {
            Workers.stopIfInterrupted();
            event = reader.next();
            for (int i = 0; i < asides.size(); i++) {
                builder.add(new Template.Note(asides.get(i)));
            }
            asides.clear();
            if (event == DocumentReader.START) {
                head = isDocument && builder.depth() == 0 ? reader.head() : head;
                hasEndTag = isDocument && !reader.isEmptyTag();
                startTag(reader, builder);
            } else if (event == DocumentReader.TEXT) {
                String text = reader.text().toString();
                boolean layout = reader.isBlank() && text.indexOf('\n') >= 0;
                builder.text(
                        text,
                        reader.isCData()
                                ? Template.Style.CDATA
                                : layout ? Template.Style.LAYOUT : Template.Style.PLAIN);
            } else if (event == DocumentReader.END && builder.depth() > 0) {
                if (hasEndTag && builder.isEmpty()) {
                    builder.text("", Template.Style.LAYOUT);
                }
                builder.end();
            }
        } while (event != DocumentReader.END_OF_INPUT);
    }

    private void startTag(XmlReader reader, TemplateBuilder builder) {
        builder.start(names.get(reader.namespace(), reader.prefix(), reader.localName()));
        for (int i = 0; i < reader.declarationCount(); i++) {
            builder.declare(reader.declaredPrefix(i), reader.declaredNamespace(i));
        }
        for (int i = 0; i < reader.attributeCount(); i++) {
            XmlName name =
                    names.get(reader.attributeNamespace(i), reader.attributePrefix(i), reader.attributeLocalName(i));
            // The DOCTYPE stays, and goes on giving the defaults of the schema's DTD.
            if (dtd == null || reader.isSpecified(i)) {
                builder.attribute(name, reader.attributeValue(i).toString(), reader.isId(i));
            }
        }
    }
}
