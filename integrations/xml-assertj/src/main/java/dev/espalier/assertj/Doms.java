package dev.espalier.assertj;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.ProcessingInstruction;
import org.w3c.dom.Text;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads and prints documents with the JDK, so that Espalier's reader is not its own judge. */
final class Doms {
    private static final int EXCERPT_LINES = 30;

    /** The limits of Java 17. Later versions would refuse documents that Espalier reads. */
    private static final Map<String, Integer> LIMITS = Map.of(
            "maxElementDepth", 0,
            "elementAttributeLimit", 10_000,
            "entityExpansionLimit", 64_000,
            "entityReplacementLimit", 3_000_000,
            "maxGeneralEntitySizeLimit", 0,
            "maxParameterEntitySizeLimit", 1_000_000,
            "totalEntitySizeLimit", 50_000_000);

    private Doms() {}

    /** Returns the root element, without comments, processing instructions or indentation. */
    static Element parse(Source source) {
        return parse(source, List.of());
    }

    /** Takes the DTD that the document names from the given files; any other counts as empty. */
    static Element parse(Source source, List<Source> dtdFiles) {
        try (InputStream in = source.open()) {
            InputSource input =
                    source.isDecoded() ? new InputSource(new InputStreamReader(in, UTF_8)) : new InputSource(in);
            Element root = parser(dtdFiles).parse(input).getDocumentElement();
            strip(root, false);
            root.normalize();
            return root;
        } catch (SAXParseException e) {
            throw new EspalierException("The XML cannot be read at line " + e.getLineNumber() + ", column "
                    + e.getColumnNumber() + ": " + e.getMessage());
        } catch (IOException e) {
            throw EspalierException.io("read", source.name(), e);
        } catch (SAXException | ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static DocumentBuilder parser(List<Source> dtdFiles) throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
        factory.setCoalescing(true);
        factory.setIgnoringComments(true);
        factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        LIMITS.forEach((name, limit) -> factory.setAttribute("jdk.xml." + name, limit.toString()));
        // Only a validating parser tells of an entity that it leaves out, and only in words.
        factory.setValidating(true);
        factory.setAttribute("http://apache.org/xml/properties/locale", Locale.ROOT);
        factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        DocumentBuilder parser = factory.newDocumentBuilder();
        parser.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException e) throws SAXParseException {
                if (String.valueOf(e.getMessage()).contains("was referenced, but not declared")) {
                    throw e;
                }
            }
        });
        parser.setEntityResolver((publicId, systemId) -> resolve(systemId, dtdFiles));
        return parser;
    }

    /** Null leaves the file to the parser, which refuses it. */
    private static @Nullable InputSource resolve(String systemId, List<Source> dtdFiles) throws IOException {
        for (Source file : dtdFiles) {
            if (fileName(file.name()).equals(fileName(systemId))) {
                return new InputSource(file.open());
            }
        }
        return systemId.endsWith(".dtd") ? new InputSource(new StringReader("")) : null;
    }

    private static String fileName(String path) {
        return path.replaceFirst(".*[/\\\\]", "");
    }

    /**
     * White space is indentation only among elements that have no other text beside them. Between two of them it also
     * needs a line break, or it may be what parts two words.
     */
    private static void strip(Element element, boolean inherited) {
        String space = element.getAttributeNS(XMLConstants.XML_NS_URI, "space");
        boolean preserved = space.isEmpty() ? inherited : space.equals("preserve");
        List<Node> children = children(element);
        boolean indented = !preserved
                && children.stream().anyMatch(Element.class::isInstance)
                && children.stream()
                        .allMatch(child -> !(child instanceof Text text)
                                || text.getData().trim().isEmpty());
        List<Node> noise = children.stream()
                .filter(child -> child instanceof ProcessingInstruction
                        || (indented && child instanceof Text text && !partsWords(text)))
                .toList();
        noise.forEach(element::removeChild);
        for (Element inner : elements(element)) {
            strip(inner, preserved);
        }
    }

    private static boolean partsWords(Text space) {
        return space.getPreviousSibling() instanceof Element
                && space.getNextSibling() instanceof Element
                && !space.getData().contains("\n");
    }

    static Element withoutNamespaces(Element element) {
        return keepingNamespaces(element, Set.of());
    }

    /** Renames an element and all within it to their local names, in place, unless they are in a given namespace. */
    static Element keepingNamespaces(Element element, Collection<String> kept) {
        Predicate<Node> loses = node -> node.getNamespaceURI() != null && !kept.contains(node.getNamespaceURI());
        for (Attr attribute : attributes(element)) {
            if (XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attribute.getNamespaceURI())) {
                element.removeAttributeNode(attribute);
            } else if (loses.test(attribute) && !element.hasAttribute(attribute.getLocalName())) {
                element.getOwnerDocument().renameNode(attribute, null, attribute.getLocalName());
            }
        }
        for (Element inner : elements(element)) {
            keepingNamespaces(inner, kept);
        }
        return loses.test(element)
                ? (Element) element.getOwnerDocument().renameNode(element, null, element.getLocalName())
                : element;
    }

    /** Returns the namespaces of an element, of those within it, and of their attributes. */
    static Set<String> namespaces(Element element) {
        Set<String> found = new TreeSet<>();
        Stream.concat(Stream.of(element), attributes(element).stream())
                .map(Node::getNamespaceURI)
                .filter(Objects::nonNull)
                .forEach(found::add);
        for (Element inner : elements(element)) {
            found.addAll(namespaces(inner));
        }
        return found;
    }

    private static List<Element> elements(Element parent) {
        return children(parent).stream()
                .filter(Element.class::isInstance)
                .map(Element.class::cast)
                .toList();
    }

    static List<Node> children(Element element) {
        return Stream.iterate(element.getFirstChild(), Objects::nonNull, Node::getNextSibling)
                .toList();
    }

    static List<Attr> attributes(Element element) {
        NamedNodeMap all = element.getAttributes();
        return IntStream.range(0, all.getLength())
                .mapToObj(i -> (Attr) all.item(i))
                .toList();
    }

    static String excerpt(Element root) {
        List<String> lines = indented(root);
        return String.join("\n", lines.subList(0, Math.min(EXCERPT_LINES, lines.size())))
                + (lines.size() > EXCERPT_LINES ? "\n…" : "");
    }

    static List<String> indented(Element root) {
        try {
            Transformer printer = TransformerFactory.newDefaultInstance().newTransformer();
            printer.setOutputProperty(OutputKeys.METHOD, "xml");
            printer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            printer.setOutputProperty(OutputKeys.INDENT, "yes");
            printer.setOutputProperty("{http://xml.apache.org/xslt}indent-amount", "2");
            StringWriter text = new StringWriter();
            printer.transform(new DOMSource(root), new StreamResult(text));
            return text.toString().lines().toList();
        } catch (TransformerException e) {
            throw new IllegalStateException(e);
        }
    }
}
