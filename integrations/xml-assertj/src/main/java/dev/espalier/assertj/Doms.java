package dev.espalier.assertj;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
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

    private static DocumentBuilder parser(List<Source> dtdFiles) throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
        factory.setCoalescing(true);
        factory.setIgnoringComments(true);
        factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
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
        return path.substring(path.lastIndexOf('/') + 1);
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
