package dev.espalier.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.w3c.dom.TypeInfo;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * Says whether two documents hold the same, by the JDK's DOM and validator alone. The validator spells out defaults
 * and tells which values are typed, and so may lose the white space around them, and where white space is no content.
 */
final class RoundTripOracle {
    private static final String XS = XMLConstants.W3C_XML_SCHEMA_NS_URI;
    private static final String XSI = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;
    private static final Pattern PREFIX = Pattern.compile("\\b(\\w{1,20}):\\w");
    private static final Pattern DOCTYPE_OR_ROOT = Pattern.compile("<([\\w:.-]+)");

    private final Schema xsd;
    private final Path dtd;

    private RoundTripOracle(Schema xsd, Path dtd) {
        this.xsd = xsd;
        this.dtd = dtd;
    }

    /** Takes an XSD, a DTD or null. */
    static RoundTripOracle of(Path schema) {
        boolean isXsd = schema != null && schema.toString().endsWith(".xsd");
        return isXsd ? ofXsd(new StreamSource(schema.toFile())) : new RoundTripOracle(null, schema);
    }

    static RoundTripOracle ofXsd(StreamSource... files) {
        try {
            SchemaFactory factory = SchemaFactory.newDefaultInstance();
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file");
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "file");
            return new RoundTripOracle(factory.newSchema(files), null);
        } catch (SAXException e) {
            throw new AssertionError(e);
        }
    }

    /** Checks that the content is the same, and that the same rules are broken: none, if the original is valid. */
    void assertSame(byte[] original, byte[] rebuilt, String description) {
        List<String> before = describe(original);
        List<String> after = describe(withDoctype(rebuilt));
        int same = Arrays.mismatch(before.toArray(), after.toArray());
        if (same >= 0) {
            assertThat(around(after, same)).as(description).isEqualTo(around(before, same));
        }
    }

    void assertValid(byte[] document) {
        assertThat(describe(document)).noneMatch(line -> line.startsWith("invalid"));
    }

    private static String around(List<String> lines, int index) {
        return String.join("\n", lines.subList(Math.max(0, index - 3), Math.min(lines.size(), index + 3)));
    }

    private byte[] withDoctype(byte[] document) {
        if (dtd == null || new String(document, UTF_8).contains("<!DOCTYPE")) {
            return document;
        }
        return DOCTYPE_OR_ROOT
                .matcher(new String(document, UTF_8))
                .replaceFirst("<!DOCTYPE $1 SYSTEM 'schema.dtd'>$0")
                .getBytes(UTF_8);
    }

    private List<String> describe(byte[] document) {
        List<String> lines = new ArrayList<>();
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setSchema(xsd);
            factory.setIgnoringElementContentWhitespace(true);
            factory.setAttribute("jdk.xml.entityExpansionLimit", "0");
            factory.setFeature("http://apache.org/xml/features/validation/schema/normalized-value", false);
            factory.setFeature("http://apache.org/xml/features/validation/schema/element-default", false);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setEntityResolver(this::resolve);
            parser.setErrorHandler(new DefaultHandler() {
                @Override
                public void error(SAXParseException e) {
                    lines.add("invalid " + e.getMessage().replaceFirst("(?s):.*", ""));
                }
            });
            describe(parser.parse(new ByteArrayInputStream(document)).getDocumentElement(), "", lines);
        } catch (ParserConfigurationException | SAXException | IOException e) {
            throw new AssertionError(e);
        }
        return lines;
    }

    /** Reads only the DTD that was given and the files beside it. */
    private InputSource resolve(String publicId, String systemId) {
        if (dtd == null) {
            return new InputSource(new StringReader(""));
        }
        boolean beside = systemId.startsWith("file:")
                && Path.of(java.net.URI.create(systemId))
                        .normalize()
                        .startsWith(dtd.toAbsolutePath().normalize().getParent());
        return new InputSource(beside ? systemId : dtd.toUri().toString());
    }

    private void describe(Element element, String above, List<String> lines) {
        String path = above + "/" + element.getLocalName();
        Map<String, String> attributes = new TreeMap<>();
        NamedNodeMap all = element.getAttributes();
        for (int i = 0; i < all.getLength(); i++) {
            Attr attribute = (Attr) all.item(i);
            if (!XMLConstants.XMLNS_ATTRIBUTE_NS_URI.equals(attribute.getNamespaceURI())) {
                boolean type = XSI.equals(attribute.getNamespaceURI())
                        && attribute.getLocalName().equals("type");
                attributes.put(
                        "{" + attribute.getNamespaceURI() + "}" + attribute.getLocalName(),
                        type
                                ? expand(attribute.getValue(), element)
                                : value(attribute.getValue(), attribute.getSchemaTypeInfo(), element));
            }
        }
        lines.add(path + " as " + element.getTagName() + " in " + element.getNamespaceURI() + " " + attributes);
        List<Element> children = new ArrayList<>();
        List<StringBuilder> texts = new ArrayList<>(List.of(new StringBuilder()));
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element inner) {
                children.add(inner);
                texts.add(new StringBuilder());
            } else if (child instanceof Text text) {
                texts.get(children.size()).append(text.getData());
            }
        }
        boolean mayBeIndented = xsd == null
                && dtd == null
                && !children.isEmpty()
                && String.join("", texts).matches("[ \t\r\n]*");
        for (int i = 0; i <= children.size(); i++) {
            if (!texts.get(i).isEmpty() && !(mayBeIndented && texts.get(i).indexOf("\n") >= 0)) {
                lines.add(path + " = " + value(texts.get(i).toString(), element.getSchemaTypeInfo(), element));
            }
            if (i < children.size()) {
                describe(children.get(i), path, lines);
            }
        }
        lines.add(path + " ends");
    }

    private static String value(String text, TypeInfo type, Element scope) {
        boolean typed = Stream.of("decimal", "boolean", "dateTime", "date", "time", "double", "float")
                .anyMatch(name -> is(type, name));
        // Any word may be a qualified name, whatever the schema says.
        String namespaces = PREFIX.matcher(text)
                .results()
                .map(prefix -> " " + scope.lookupNamespaceURI(prefix.group(1)))
                .collect(Collectors.joining());
        return is(type, "QName") ? text + expand(text, scope) : (typed ? text.strip() : text) + namespaces;
    }

    private static boolean is(TypeInfo type, String builtIn) {
        return type != null
                && type.isDerivedFrom(XS, builtIn, TypeInfo.DERIVATION_RESTRICTION | TypeInfo.DERIVATION_EXTENSION);
    }

    private static String expand(String name, Element scope) {
        String[] parts = name.strip().split(":", 2);
        return "{" + scope.lookupNamespaceURI(parts.length == 1 ? null : parts[0]) + "}" + parts[parts.length - 1];
    }
}
