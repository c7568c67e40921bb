package dev.espalier.schema;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.schema.SchemaFiles.Format;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;

/** Tells the kinds of schema file from each other, and from documents. */
final class SchemaFormats {
    private static final Pattern XSD_NAME = Pattern.compile("(?i)\\.(xsd|wsdl)$");
    private static final Pattern DTD_NAME = Pattern.compile("(?i)\\.dtd$");
    private static final Set<QName> XSD_ROOTS = Set.of(
            new QName(XMLConstants.W3C_XML_SCHEMA_NS_URI, "schema"),
            new QName("http://schemas.xmlsoap.org/wsdl/", "definitions"),
            new QName("http://www.w3.org/ns/wsdl", "description"));

    private SchemaFormats() {}

    static Optional<Format> find(String name, Source file) {
        if (XSD_NAME.matcher(name).find()) {
            return Optional.of(Format.XSD);
        }
        if (DTD_NAME.matcher(name).find()) {
            return Optional.of(Format.DTD);
        }
        if (isJson(file)) {
            return SavedSchema.isIn(file) ? Optional.of(Format.SAVED) : Optional.empty();
        }
        return new Survey(ReadLimits.DEFAULT)
                .commonRoot(List.of(file))
                .filter(XSD_ROOTS::contains)
                .map(root -> Format.XSD);
    }

    /** Looks only at a file that can be read again. */
    static boolean isJson(Source file) {
        try {
            return file.isRepeatable() && DocumentFormat.of(file).equals(Optional.of(DocumentFormat.JSON));
        } catch (EspalierException reportedWhenItIsRead) {
            return false;
        }
    }
}
