package dev.espalier.build.internal.compose.tree;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.build.internal.write.MarkupInserter;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.tokenizer.XmlNames;
import dev.espalier.internal.tokenizer.XmlReader;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Parses documents and fragments into templates, within limits. Not thread-safe. */
public final class TemplateReader {
    /** Goes around each of several pieces. None of them holds this name, so none can pass for more or less than one. */
    private static final String PIECE = "_._";

    private final ReadLimits limits;
    private final MarkupInserter markup;
    private final XmlNames names = new XmlNames();
    private final List<Aside> asides = new ArrayList<>();

    public TemplateReader(ReadLimits limits) {
        this.limits = limits;
        this.markup = new MarkupInserter(limits);
    }

    /** Returns a document's root element and what stands around it. */
    public List<Template> document(Source source) {
        TemplateBuilder builder = new TemplateBuilder(false);
        asides.clear();
        try (XmlReader reader = new XmlInput(limits).open(source).keepAsidesIn(asides)) {
            read(reader, builder);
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
            read(reader, builder);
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

    private void read(XmlReader reader, TemplateBuilder builder) {
        int event;
        do {
            event = reader.next();
            for (int i = 0; i < asides.size(); i++) {
                builder.add(new Template.Note(asides.get(i)));
            }
            asides.clear();
            if (event == DocumentReader.START) {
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
            builder.attribute(name, reader.attributeValue(i).toString(), reader.isId(i));
        }
    }
}
