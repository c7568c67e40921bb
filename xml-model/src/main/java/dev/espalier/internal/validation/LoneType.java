package dev.espalier.internal.validation;

import static javax.xml.XMLConstants.W3C_XML_SCHEMA_NS_URI;

import com.sun.xml.xsom.XSFacet;
import com.sun.xml.xsom.XSSimpleType;
import com.sun.xml.xsom.XSVariety;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.dom.DOMSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.ValidatorHandler;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;

/** A simple type with some of its facets, as a schema of its own, so that the JDK can judge one value. Thread-safe. */
final class LoneType {
    /** Values of these mean something only within their document. */
    private static final Set<String> NAMES = Set.of("QName", "NOTATION", "ID", "IDREF", "ENTITY");

    private final BiPredicate<XSSimpleType, XSFacet> keeps;
    private final Schema schema;

    LoneType(XSSimpleType type, BiPredicate<XSSimpleType, XSFacet> keeps) {
        this.keeps = keeps;
        try {
            Document xsd = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument();
            Element root = xsd.createElementNS(W3C_XML_SCHEMA_NS_URI, "schema");
            root.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, "xmlns", W3C_XML_SCHEMA_NS_URI);
            xsd.appendChild(root);
            Element value = add(root, "element");
            value.setAttribute("name", "value");
            define(type, value);
            schema = SchemaFactory.newDefaultInstance().newSchema(new DOMSource(xsd));
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Returns the type of a list's items, or the members of a union. */
    static Stream<XSSimpleType> partsOf(XSSimpleType type) {
        if (type.getVariety() == XSVariety.LIST) {
            return Stream.of(type.getBaseListType().getItemType());
        }
        return type.getVariety() == XSVariety.UNION
                ? StreamSupport.stream(type.getBaseUnionType().spliterator(), false)
                : Stream.empty();
    }

    /** Returns whether values of a type can be judged only within their document. */
    static boolean needsDocument(XSSimpleType type) {
        XSSimpleType base = type.getSimpleBaseType();
        return (isBuiltIn(type) && NAMES.contains(type.getName()))
                || (type.isRestriction() && base != null && !base.equals(type) && needsDocument(base))
                || partsOf(type).anyMatch(LoneType::needsDocument);
    }

    private static boolean isBuiltIn(XSSimpleType type) {
        return type.isGlobal() && type.getTargetNamespace().equals(W3C_XML_SCHEMA_NS_URI);
    }

    private void define(XSSimpleType type, Element parent) {
        Element definition = add(parent, "simpleType");
        if (isBuiltIn(type)) {
            add(definition, "restriction")
                    .setAttribute("base", NAMES.contains(type.getName()) ? "Name" : type.getName());
        } else if (type.isList()) {
            define(type.asList().getItemType(), add(definition, "list"));
        } else if (type.isUnion()) {
            Element union = add(definition, "union");
            type.asUnion().forEach(member -> define(member, union));
        } else {
            Element restriction = add(definition, "restriction");
            define(type.getSimpleBaseType(), restriction);
            for (XSFacet facet : type.asRestriction().getDeclaredFacets()) {
                if (keeps.test(type, facet)) {
                    add(restriction, facet.getName()).setAttribute("value", facet.getValue().value);
                }
            }
        }
    }

    private static Element add(Element parent, String name) {
        return (Element) parent.appendChild(parent.getOwnerDocument().createElementNS(W3C_XML_SCHEMA_NS_URI, name));
    }

    /** Returns the validator's first message about a value. */
    Optional<String> faultOf(String value) {
        ValidatorHandler jdk = schema.newValidatorHandler();
        try {
            jdk.setProperty("http://apache.org/xml/properties/locale", Locale.ROOT);
            jdk.startDocument();
            jdk.startElement("", "value", "value", new AttributesImpl());
            jdk.characters(value.toCharArray(), 0, value.length());
            jdk.endElement("", "value", "value");
            return Optional.empty();
        } catch (SAXException fault) {
            return Optional.of(String.valueOf(fault.getMessage()));
        }
    }
}
