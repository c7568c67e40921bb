package dev.espalier.assertj;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathEvaluationResult;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xmlunit.util.Convert;

/**
 * Assertions on an XML document. XPath 1.0 expressions go by local names, without prefixes, until {@link
 * #withNamespace} is called. No external DTD or entity is read.
 */
public final class DocumentAssert extends EspalierAssert<DocumentAssert, Source> {
    private final Map<String, String> namespaces = new HashMap<>();

    DocumentAssert(Source actual) {
        super(actual, DocumentAssert.class);
    }

    /** Binds a prefix. From here on namespaces count in XPath, where a name without a prefix is in none. */
    public DocumentAssert withNamespace(String prefix, String uri) {
        namespaces.put(prefix, uri);
        return this;
    }

    /** Checks that an expression selects something, or is true. */
    public DocumentAssert hasXPath(String xpath) {
        if (!isTrue(xpath)) {
            throw failure("Expected %s to match, but it does not in:\n%s", xpath, Doms.excerpt(root()));
        }
        return this;
    }

    /** Checks that an expression selects nothing, or is false. */
    public DocumentAssert doesNotHaveXPath(String xpath) {
        if (isTrue(xpath)) {
            throw failure("Expected %s not to match, but it gives %s", xpath, values(xpath));
        }
        return this;
    }

    /** Checks that an expression selects exactly one node with this text, or computes it, as {@code count} does. */
    public DocumentAssert hasXPathValue(String xpath, String value) {
        return hasXPathValues(xpath, value);
    }

    /** Checks the text of all the nodes that an expression selects, in document order. */
    public DocumentAssert hasXPathValues(String xpath, String... values) {
        return expectSame(
                "The values of " + xpath, Stream.of(values).map(Cells::print).toList(), values(xpath));
    }

    /**
     * Checks that the document has the same elements in the same order, with the same namespaces, attributes and text.
     * Prefixes, the order of attributes, indentation, CDATA marks, comments and processing instructions do not count.
     */
    public DocumentAssert isEquivalentTo(String xml) {
        return expectEquivalent(Source.ofString(xml));
    }

    /** Checks what {@link #isEquivalentTo(String)} does, against a file. */
    public DocumentAssert isEquivalentTo(Path file) {
        return expectEquivalent(Source.of(file));
    }

    /**
     * Checks that flattening the document and building it from those rows gives an equivalent one. A typed value may
     * come back in another spelling, such as {@code 7} for {@code +07}, and an attribute that has a default may be
     * written out.
     */
    public DocumentAssert survivesRoundTrip(HierarchicalSchema schema) {
        return expectNo("The rebuilt document differs", find(document -> RoundTrip.difference(schema, document)));
    }

    private DocumentAssert expectEquivalent(Source expected) {
        return expectNo("The document differs", Equivalence.difference(expected(expected), root()));
    }

    private DocumentAssert expectNo(String heading, Optional<String> difference) {
        if (difference.isPresent()) {
            throw failure("%s %s", heading, difference.get());
        }
        return this;
    }

    private Element root() {
        return find(Doms::parse);
    }

    private static Element expected(Source document) {
        try {
            return Doms.parse(document);
        } catch (EspalierException e) {
            throw new IllegalArgumentException("The expected document is at fault. " + e.getMessage(), e);
        }
    }

    private boolean isTrue(String xpath) {
        return evaluate(xpath, Boolean.class);
    }

    private List<String> values(String xpath) {
        Stream<String> values = evaluate(xpath, XPathEvaluationResult.class).value() instanceof XPathNodes nodes
                ? StreamSupport.stream(nodes.spliterator(), false).map(node -> node.getTextContent())
                : Stream.of(evaluate(xpath, String.class));
        return values.map(Cells::print).toList();
    }

    private <T> T evaluate(String expression, Class<T> type) {
        Document document = (namespaces.isEmpty() ? Doms.withoutNamespaces(root()) : root()).getOwnerDocument();
        XPath xpath = XPathFactory.newDefaultInstance().newXPath();
        xpath.setNamespaceContext(Convert.toNamespaceContext(namespaces));
        try {
            return xpath.evaluateExpression(expression, document, type);
        } catch (XPathExpressionException e) {
            throw new IllegalArgumentException(
                    "Cannot evaluate " + expression + ": "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }
}
