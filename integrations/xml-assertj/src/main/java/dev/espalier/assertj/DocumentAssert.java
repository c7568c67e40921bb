package dev.espalier.assertj;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.xml.xpath.XPathEvaluationResult;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Element;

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
        if (!probe(xpath).evaluate(Boolean.class)) {
            throw failure("Expected %s to match, but it does not in:\n%s", xpath, Doms.excerpt(root()));
        }
        return this;
    }

    /**
     * Checks that an expression selects nothing, or is false. It fails too if the expression misses only through a slip:
     * a wrong root element, a missing prefix, or a prefix that is bound to the wrong namespace.
     */
    public DocumentAssert doesNotHaveXPath(String xpath) {
        XPathProbe probe = probe(xpath);
        if (probe.evaluate(Boolean.class)) {
            throw failure("Expected %s not to match, but it gives %s", xpath, values(xpath));
        }
        return expectNo(xpath + " matches nothing, but only because", probe.slip());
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
     * Checks that flattening the document and building it from those rows gives an equivalent one. An attribute
     * that has a default may be written out, and the white space around a typed value may go.
     */
    public DocumentAssert survivesRoundTrip(HierarchicalSchema schema) {
        return expectNo("The rebuilt document differs", find(document -> RoundTrip.difference(schema, document)));
    }

    /** Checks that the document is valid against the XSD that a schema was made from. A failure lists every fault. */
    public DocumentAssert isValidAgainst(HierarchicalSchema schema) {
        Flattener validating = Flattener.builder(schema).validating().build();
        find(document -> validating.flatten(document));
        return this;
    }

    /** Checks what {@link #isValidAgainst(HierarchicalSchema)} does, against an XSD of any size. */
    public DocumentAssert isValidAgainst(Path xsd) {
        HierarchicalSchema schema = find(document ->
                HierarchicalSchema.fromXsd(xsd).documents(List.of(document)).build());
        return isValidAgainst(schema);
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

    private List<String> values(String xpath) {
        XPathProbe probe = probe(xpath);
        Stream<String> values = probe.evaluate(XPathEvaluationResult.class).value() instanceof XPathNodes nodes
                ? StreamSupport.stream(nodes.spliterator(), false).map(node -> node.getTextContent())
                : Stream.of(probe.evaluate(String.class));
        return values.map(Cells::print).toList();
    }

    private XPathProbe probe(String xpath) {
        return new XPathProbe(xpath, namespaces, root());
    }
}
