package dev.espalier.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import javax.xml.XMLConstants;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.TypeInfoProvider;
import javax.xml.validation.ValidatorHandler;
import org.w3c.dom.TypeInfo;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/**
 * An oracle that shares no code with the library: the JDK validates a document, and lists its elements, values and
 * faults, with defaults supplied and typed values in one spelling.
 */
final class DocumentValues extends DefaultHandler2 {
    private static final int ANY_DERIVATION = TypeInfo.DERIVATION_RESTRICTION | TypeInfo.DERIVATION_EXTENSION;

    private final List<String> values = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final Path dtd;
    private TypeInfoProvider types;

    private DocumentValues(Path dtd) {
        this.dtd = dtd;
    }

    static Schema compile(Path xsd) throws SAXException {
        return SchemaFactory.newDefaultInstance().newSchema(xsd.toFile());
    }

    static List<String> underXsd(Schema xsd, InputSource document) throws Exception {
        DocumentValues handler = new DocumentValues(null);
        ValidatorHandler validator = xsd.newValidatorHandler();
        handler.types = validator.getTypeInfoProvider();
        validator.setContentHandler(handler);
        validator.setErrorHandler(handler);
        XMLReader reader = handler.reader(false);
        reader.setContentHandler(validator);
        reader.parse(document);
        return handler.values;
    }

    /** The document must have a DOCTYPE, whose external subset is taken to be the given DTD. */
    static List<String> underDtd(Path dtd, InputSource document) throws Exception {
        DocumentValues handler = new DocumentValues(dtd);
        XMLReader reader = handler.reader(true);
        reader.setContentHandler(handler);
        reader.parse(document);
        return handler.values;
    }

    /** Shows only the place where two long lists part. */
    static void assertSame(Path document, List<String> actual, List<String> expected) {
        int at = 0;
        while (at < Math.min(actual.size(), expected.size()) && actual.get(at).equals(expected.get(at))) {
            at++;
        }
        int from = Math.max(0, at - 2);
        assertThat(actual.subList(from, Math.min(actual.size(), at + 2)))
                .as(document.toString())
                .isEqualTo(expected.subList(from, Math.min(expected.size(), at + 2)));
    }

    private XMLReader reader(boolean validating) throws Exception {
        SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
        factory.setValidating(validating);
        XMLReader reader = factory.newSAXParser().getXMLReader();
        reader.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "file");
        reader.setEntityResolver(this);
        reader.setErrorHandler(this);
        return reader;
    }

    @Override
    public InputSource resolveEntity(String name, String publicId, String base, String systemId) {
        if (dtd == null) {
            return new InputSource(new StringReader(""));
        }
        boolean fromDocument = base == null || base.endsWith(".xml");
        return fromDocument ? new InputSource(dtd.toUri().toString()) : null;
    }

    @Override
    public void error(SAXParseException e) {
        values.add("invalid: " + e.getMessage());
    }

    @Override
    public void startElement(String namespace, String localName, String name, Attributes attributes) {
        addText(null);
        TreeMap<String, String> sorted = new TreeMap<>();
        for (int i = 0; i < attributes.getLength(); i++) {
            if (!attributes.getURI(i).equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI)
                    || attributes.getLocalName(i).equals("nil")) {
                sorted.put(
                        attributes.getURI(i) + " " + attributes.getLocalName(i),
                        canonical(attributes.getValue(i), types == null ? null : types.getAttributeTypeInfo(i)));
            }
        }
        TypeInfo type = types == null ? null : types.getElementTypeInfo();
        values.add("<{" + namespace + "}" + localName + " " + (type == null ? "" : type.getTypeName()) + sorted);
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        text.append(characters, start, length);
    }

    @Override
    public void endElement(String namespace, String localName, String name) {
        addText(types == null ? null : types.getElementTypeInfo());
        values.add("</");
    }

    private void addText(TypeInfo type) {
        if (!text.isEmpty()) {
            values.add(canonical(text.toString(), type));
        }
        text.setLength(0);
    }

    private static String canonical(String value, TypeInfo type) {
        String word = value.strip();
        if (is(type, "boolean")) {
            return String.valueOf(word.equals("true") || word.equals("1"));
        } else if (is(type, "decimal")) {
            return new BigDecimal(word).stripTrailingZeros().toPlainString();
        } else if ((is(type, "double") || is(type, "float")) && !word.endsWith("INF")) {
            return is(type, "float")
                    ? Float.valueOf(word).toString()
                    : Double.valueOf(word).toString();
        } else if (is(type, "dateTime") || is(type, "date") || is(type, "time")) {
            // java.time ends at nanoseconds.
            return DatatypeFactory.newDefaultInstance()
                    .newXMLGregorianCalendar(word.replaceFirst("(\\.\\d{9})\\d+", "$1"))
                    .toXMLFormat()
                    .replaceFirst("\\.0+(?!\\d)|(?<=\\.\\d{0,8}[1-9])0+(?!\\d)", "");
        } else if (is(type, "hexBinary")) {
            return word.toUpperCase(Locale.ROOT);
        } else if (is(type, "base64Binary")) {
            return word.replaceAll("\\s", "");
        }
        boolean collapses = is(type, "token")
                || is(type, "anyURI")
                || (type != null
                        && type.getTypeName() != null
                        && !is(type, "string")
                        && !word.isEmpty()
                        && isSimple(type));
        return collapses
                ? word.replaceAll("\\s+", " ")
                : is(type, "normalizedString") ? value.replaceAll("\\s", " ") : value;
    }

    private static boolean isSimple(TypeInfo type) {
        return is(type, "anySimpleType");
    }

    private static boolean is(TypeInfo type, String builtIn) {
        return type != null
                && type.getTypeName() != null
                && ((builtIn.equals(type.getTypeName())
                                && XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(type.getTypeNamespace()))
                        || type.isDerivedFrom(XMLConstants.W3C_XML_SCHEMA_NS_URI, builtIn, ANY_DERIVATION));
    }
}
