package dev.espalier.build.internal.write;

import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.tokenizer.XmlNames;
import dev.espalier.internal.tokenizer.XmlReader;
import dev.espalier.internal.xml.Aside;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.MarkupBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads pieces of XML text, within limits, and inserts them as markup. Keep one for a run. Not thread-safe. */
public final class MarkupInserter {
    private static final String OPEN = "<fragment>";
    private static final String CLOSE = "</fragment>";
    private static final Pattern DECLARATION = Pattern.compile("\\uFEFF?+\\s*+<\\?xml\\s[^>]*+>\\s*+|\\uFEFF");

    private static final int MOST_BYTES_IN_CHAR = 3;

    private final XmlInput input;
    private final int longestText;
    private final XmlNames names = new XmlNames();
    private final List<Aside> asides = new ArrayList<>();

    public MarkupInserter(ReadLimits limits) {
        this(new XmlInput(limits), limits);
    }

    private MarkupInserter(XmlInput input, ReadLimits limits) {
        this.input = input;
        this.longestText = limits.maxValueSize() / MOST_BYTES_IN_CHAR;
    }

    /** Returns a maker of inserters for any thread, which share the names that the tokenizer has learnt. */
    public static Supplier<MarkupInserter> sharing(ReadLimits limits) {
        XmlInput shared = new XmlInput(limits);
        return () -> new MarkupInserter(shared, limits);
    }

    /**
     * Opens any number of elements and text, and moves past the start tag of an element put around them, which declares
     * the given namespaces. An XML declaration is left out.
     */
    public XmlReader open(String xml, Map<String, String> namespaces, List<Aside> keptAsides) {
        return open(startTag(namespaces), xml, keptAsides);
    }

    private XmlReader open(String start, String xml, List<Aside> keptAsides) {
        XmlReader reader = input.open(Source.ofString(start + withoutDeclaration(xml) + CLOSE))
                .keepAsidesIn(keptAsides);
        reader.next();
        return reader;
    }

    private static String startFor(DocumentWriter out) {
        return out.isXml11() ? "<?xml version='1.1'?>" + OPEN : OPEN;
    }

    /** Returns a piece without its byte order mark and XML declaration. */
    public static String withoutDeclaration(String xml) {
        if (xml.startsWith("<") && !xml.startsWith("<?")) {
            return xml;
        }
        Matcher declaration = DECLARATION.matcher(xml);
        return declaration.lookingAt() ? xml.substring(declaration.end()) : xml;
    }

    /** Returns the markup that is read as some text. */
    public static String escaped(String text) {
        return new MarkupBuffer(false).text(new Chars().set(text)).take().toString();
    }

    private static String startTag(Map<String, String> namespaces) {
        if (namespaces.isEmpty()) {
            return OPEN;
        }
        MarkupBuffer tag = new MarkupBuffer(false).markup("<fragment");
        namespaces.forEach(tag::declaration);
        return tag.markup(">").take().toString();
    }

    /**
     * Writes a piece into the current element as it stands: with its own namespaces, and no indentation inside its
     * elements. If it may have text beside elements, call {@link DocumentWriter#verbatim()} first.
     *
     * @throws DataException without a place, if the piece is not well-formed
     */
    public void copy(String xml, DocumentWriter out) {
        copy(xml, out, false);
    }

    /** Returns whether a piece is surely read as the very text that it is, so that it need not be parsed. */
    public boolean isJustText(Chars xml) {
        char[] text = xml.buffer();
        for (int i = xml.start(); i < xml.end(); i++) {
            char c = text[i];
            if (c == '<'
                    || c == '&'
                    || c == ']'
                    || (c < ' ' && c != '\n' && c != '\t')
                    || c >= Character.MIN_SURROGATE) {
                return false;
            }
        }
        return xml.length() <= longestText;
    }

    /** Writes a piece as {@link #copy} does, and fails unless it is exactly one element. */
    public void copyElement(String xml, DocumentWriter out) {
        if (copy(xml, out, true) != 1) {
            throw notOneElement(xml);
        }
    }

    /** Adds the attributes of a piece that is one empty element to the open start tag, after a check of each name. */
    public void copyAttributes(String xml, DocumentWriter out, Consumer<XmlName> check) {
        try (XmlReader reader = open(startFor(out), xml.strip(), new ArrayList<>())) {
            if (reader.next() != DocumentReader.START) {
                throw notOneElement(xml);
            }
            for (int i = 0; i < reader.attributeCount(); i++) {
                check.accept(attributeName(reader, i));
                out.attribute(attributeName(reader, i), reader.attributeValue(i));
            }
            boolean empty = reader.next() == DocumentReader.END;
            if (!empty || reader.next() != DocumentReader.END) {
                throw new DataException(
                        "The cell needs one empty element that carries the attributes, found " + Messages.quote(xml));
            }
        } catch (EspalierException e) {
            throw explain(xml, e);
        }
    }

    private static DataException notOneElement(String xml) {
        return new DataException("The cell needs one element as XML text, found " + Messages.quote(xml));
    }

    /** Returns the number of outermost elements. */
    private int copy(String xml, DocumentWriter out, boolean onlyElements) {
        int elements = 0;
        asides.clear();
        try (XmlReader reader = open(startFor(out), xml, asides)) {
            int depth = 0;
            for (int event; (event = reader.next()) != DocumentReader.END_OF_INPUT; ) {
                asides.forEach(out::aside);
                asides.clear();
                if (event == DocumentReader.START) {
                    elements += depth++ == 0 ? 1 : 0;
                    copyStartTag(reader, out);
                } else if (event == DocumentReader.TEXT && depth == 0 && onlyElements) {
                    if (!reader.isBlank()) {
                        throw notOneElement(xml);
                    }
                } else if (event == DocumentReader.TEXT) {
                    out.text(reader.text());
                } else if (depth-- > 0) {
                    out.end();
                }
            }
        } catch (EspalierException e) {
            throw explain(xml, e);
        }
        return elements;
    }

    private void copyStartTag(XmlReader reader, DocumentWriter out) {
        out.start(names.get(reader.namespace(), reader.prefix(), reader.localName()));
        out.verbatim();
        for (int i = 0; i < reader.declarationCount(); i++) {
            out.prefixes().declare(reader.declaredPrefix(i), reader.declaredNamespace(i));
        }
        for (int i = 0; i < reader.attributeCount(); i++) {
            out.attribute(attributeName(reader, i), reader.attributeValue(i));
        }
    }

    private XmlName attributeName(XmlReader reader, int index) {
        return names.get(
                reader.attributeNamespace(index), reader.attributePrefix(index), reader.attributeLocalName(index));
    }

    /** Turns a failure to read a piece into an error about a value; any other failure is returned as it is. */
    public static EspalierException explain(String xml, EspalierException failure) {
        if (failure instanceof SyntaxException) {
            String reason = failure.reason().replace(CLOSE, "the end of the fragment");
            return new DataException("In the fragment " + Messages.quote(xml) + ": " + reason);
        }
        return failure.getCause() instanceof CharacterCodingException
                ? new DataException("The fragment " + Messages.quote(xml) + " holds half of a surrogate pair.")
                : failure;
    }
}
