package dev.espalier.internal.xml;

import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The attributes by which a document speaks to a schema processor, such as {@code xsi:type} and {@code xsi:nil}. */
public final class Xsi {
    public static final String NAMESPACE = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;
    public static final QName TYPE = new QName(NAMESPACE, "type");

    private Xsi() {}

    /** Returns whether a value of {@code xsi:nil} says true. */
    public static boolean isTrue(@Nullable String value) {
        return value != null && (value.strip().equals("true") || value.strip().equals("1"));
    }

    /** Returns whether the reader's start tag is nil. */
    public static boolean isNil(DocumentReader reader) {
        return reader.mayUseXsi() && reader.attributeCount() > 0 && isTrue(attribute(reader, "nil"));
    }

    /** Returns the type that the reader's start tag names, unless it names none or its prefix is not declared. */
    public static @Nullable QName typeOf(DocumentReader reader) {
        String written = attribute(reader, "type");
        return written == null ? null : reader.resolveName(written);
    }

    /** Returns which of some subtypes the reader's start tag names, counting from 1, or else 0. */
    public static int variantOf(DocumentReader reader, List<QName> subtypes) {
        QName type = subtypes.isEmpty() ? null : typeOf(reader);
        return type == null ? 0 : subtypes.indexOf(type) + 1;
    }

    /** Returns the trimmed value of such an attribute of the reader's start tag. */
    public static @Nullable String attribute(DocumentReader reader, String localName) {
        int index = reader.indexOfAttribute(NAMESPACE, localName);
        return index < 0 ? null : reader.attributeValue(index).toString().strip();
    }
}
