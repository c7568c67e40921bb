package dev.espalier.internal.xsd;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.internal.bundle.Bundle;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.bundle.Finder.Found;
import dev.espalier.internal.xml.DocumentReader;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerConfigurationException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.sax.SAXTransformerFactory;
import javax.xml.transform.sax.TransformerHandler;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSInput;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.AttributesImpl;

/** Compiles a bundle with the JDK's validator, which sees the files as the import did and can open nothing else. */
public final class Validation {
    private static final String BUILT_IN = "file:/built-in/xml.xsd";

    private final Finder finder;
    private final SchemaReferences references;
    private final SAXTransformerFactory printers = (SAXTransformerFactory) TransformerFactory.newDefaultInstance();

    private Validation(Finder finder) {
        this.finder = finder;
        this.references = new SchemaReferences(finder);
    }

    /** Returns the XSD 1.0 part of a schema: XSD 1.1 assertions are not checked. */
    public static Schema compile(Bundle bundle, ReadLimits limits) {
        Finder finder = Finder.of(bundle, limits);
        try {
            return new Validation(finder).compile();
        } catch (SAXException | ParserConfigurationException | RuntimeException | StackOverflowError e) {
            if (e instanceof EspalierException ours) {
                throw ours;
            }
            // The validator reads a rewritten copy, so its line numbers would mislead.
            Found file = finder.file(e instanceof SAXParseException located ? located.getSystemId() : null);
            throw new SchemaException(
                    Location.of(file.name()), "Documents cannot be validated with this schema: " + e.getMessage(), e);
        }
    }

    private Schema compile() throws SAXException, ParserConfigurationException {
        SchemaFactory factory = SchemaFactory.newDefaultInstance();
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
        factory.setFeature("http://apache.org/xml/features/honour-all-schemaLocations", true);
        DOMImplementationLS inputs = (DOMImplementationLS)
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().getDOMImplementation();
        factory.setResourceResolver((type, namespace, publicId, systemId, base) -> {
            if (systemId == null) {
                return null;
            }
            LSInput input = inputs.createLSInput();
            input.setSystemId(systemId);
            input.setStringData(
                    systemId.equals(BUILT_IN)
                            ? SchemaReferences.XML_ATTRIBUTES
                            : print(finder.file(systemId)).get(0));
            return input;
        });
        List<StreamSource> sources = new ArrayList<>();
        for (String schema : print(finder.main())) {
            String fragment = sources.isEmpty() ? "" : "#" + sources.size();
            sources.add(new StreamSource(new StringReader(schema), Finder.systemId(finder.main()) + fragment));
        }
        return factory.newSchema(sources.toArray(StreamSource[]::new));
    }

    /** Returns the text of each schema in a file. */
    private List<String> print(Found file) {
        List<String> schemas = new ArrayList<>();
        for (int count = 1; schemas.size() < count; ) {
            try (DocumentReader reader = finder.input().open(file.source())) {
                StringWriter text = new StringWriter();
                TransformerHandler printer = printers.newTransformerHandler();
                printer.setResult(new StreamResult(text));
                count = new SchemaEvents(
                                reader,
                                "",
                                printer,
                                (element, attributes, depth, tag) -> edit(file, element, attributes, tag))
                        .play(schemas.size());
                schemas.add(withXmlImport(text.toString()));
            } catch (SAXException | TransformerConfigurationException e) {
                throw XsomLoader.failure(Location.of(file.name()), e);
            }
        }
        return schemas;
    }

    private boolean edit(Found file, String element, AttributesImpl attributes, DocumentReader tag) {
        if (element.equals("include") || element.equals("redefine")) {
            SchemaReferences.set(
                    attributes,
                    "schemaLocation",
                    Finder.systemId(references.include(file, attributes, tag.location())));
        } else if (element.equals("import")) {
            Optional<Found> imported = references.imported(file, attributes, tag.location());
            imported.ifPresent(found -> SchemaReferences.set(attributes, "schemaLocation", Finder.systemId(found)));
            if (imported.isEmpty() && attributes.getIndex("", "schemaLocation") >= 0) {
                attributes.removeAttribute(attributes.getIndex("", "schemaLocation"));
            }
        }
        return !element.equals("annotation");
    }

    /** Adds the import that {@code xml:lang} and its kin need. The printer escapes any {@code >} in a value. */
    private static String withXmlImport(String schema) {
        String xmlImport = "<import xmlns='" + XMLConstants.W3C_XML_SCHEMA_NS_URI + "' namespace='"
                + XMLConstants.XML_NS_URI + "' schemaLocation='" + BUILT_IN + "'/>";
        return schema.contains("=\"xml:") ? schema.replaceFirst("(<[^?][^>]*>)", "$1" + xmlImport) : schema;
    }
}
