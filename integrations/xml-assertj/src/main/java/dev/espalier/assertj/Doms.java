package dev.espalier.assertj;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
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

    private Doms() {}

    /** Returns the root element, without comments, processing instructions or indentation. */
    static Element parse(Source source) {
        try (InputStream in = source.open()) {
            InputSource input =
                    source.isDecoded() ? new InputSource(new InputStreamReader(in, UTF_8)) : new InputSource(in);
            Element root = parser().parse(input).getDocumentElement();
            strip(root);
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

    private static DocumentBuilder parser() throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
        factory.setCoalescing(true);
        factory.setIgnoringComments(true);
        factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
        factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        DocumentBuilder parser = factory.newDocumentBuilder();
        parser.setErrorHandler(new DefaultHandler());
        return parser;
    }

    /** White space is indentation only between elements that have no other text beside them. */
    private static void strip(Element element) {
        List<Node> children = children(element);
        boolean indented = children.stream().anyMatch(Element.class::isInstance)
                && children.stream()
                        .allMatch(child -> !(child instanceof Text text)
                                || text.getData().trim().isEmpty());
        for (Node child : children) {
            if (child instanceof Element inner) {
                strip(inner);
            } else if (indented || child instanceof ProcessingInstruction) {
                element.removeChild(child);
            }
        }
    }

    /** Renames an element and all within it to their local names, in place. */
    static Element withoutNamespaces(Element element) {
        for (Attr attribute : attributes(element)) {
            if (XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attribute.getNamespaceURI())) {
                element.removeAttributeNode(attribute);
            } else if (attribute.getNamespaceURI() != null && !element.hasAttribute(attribute.getLocalName())) {
                element.getOwnerDocument().renameNode(attribute, null, attribute.getLocalName());
            }
        }
        for (Node child : children(element)) {
            if (child instanceof Element inner) {
                withoutNamespaces(inner);
            }
        }
        return (Element) element.getOwnerDocument().renameNode(element, null, element.getLocalName());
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
