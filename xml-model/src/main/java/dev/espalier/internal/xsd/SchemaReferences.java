package dev.espalier.internal.xsd;

import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.internal.bundle.Finder;
import dev.espalier.internal.bundle.Finder.Found;
import dev.espalier.internal.text.Messages;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.XMLConstants;
import org.xml.sax.Attributes;

/** Resolves includes, redefines and imports, the same way for importing and for validating. */
final class SchemaReferences {
    /** The attributes in the XML namespace, which need no file. */
    static final String XML_ATTRIBUTES = """
            <schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="http://www.w3.org/XML/1998/namespace">
              <attribute name="lang"><simpleType><union memberTypes="language">
                <simpleType><restriction base="string"><length value="0"/></restriction></simpleType>
              </union></simpleType></attribute>
              <attribute name="space"><simpleType><restriction base="NCName">
                <enumeration value="default"/><enumeration value="preserve"/>
              </restriction></simpleType></attribute>
              <attribute name="base" type="anyURI"/>
              <attribute name="id" type="ID"/>
              <attributeGroup name="specialAttrs">
                <attribute ref="xml:base"/><attribute ref="xml:lang"/><attribute ref="xml:space"/><attribute ref="xml:id"/>
              </attributeGroup>
            </schema>
            """;

    private final Finder finder;
    private final Map<String, Found> imported = new HashMap<>();
    private final Map<String, SchemaException> missingByNamespace = new LinkedHashMap<>();
    private final Set<String> withoutLocation = new LinkedHashSet<>();
    private List<String> absent = List.of();

    SchemaReferences(Finder finder) {
        this.finder = finder;
    }

    Found include(Found from, Attributes tag, Location at) {
        String location = value(tag, "schemaLocation");
        if (location.isEmpty()) {
            throw new SchemaException(at, "An include or redefine needs a schemaLocation.", null);
        }
        return finder.findSchema(from, location, "").orElseThrow(() -> Finder.missing(at, location));
    }

    /** Returns the file to read for an import, unless its namespace is built in or must come from another import. */
    Optional<Found> imported(Found from, Attributes tag, Location at) {
        String namespace = value(tag, "namespace");
        String location = value(tag, "schemaLocation");
        Optional<Found> file = finder.findSchema(from, location, namespace);
        if (namespace.equals(XMLConstants.XML_NS_URI)) {
            return Optional.empty();
        }
        if (file.isEmpty() && !location.isEmpty()) {
            missingByNamespace.putIfAbsent(namespace, Finder.missing(at, location));
        } else if (file.isEmpty()) {
            withoutLocation.add(namespace);
        }
        // Standards ship copies of the schemas that they build on, and a second copy would define everything twice.
        return file.map(found -> imported.computeIfAbsent(namespace + " " + found.fileName(), unused -> found));
    }

    /** Fails if the file of an import is missing and no other file had its namespace. */
    void requireImports(Set<String> loaded) {
        for (var missing : missingByNamespace.entrySet()) {
            if (!loaded.contains(missing.getKey())) {
                throw missing.getValue();
            }
        }
        absent = withoutLocation.stream()
                .filter(namespace -> !loaded.contains(namespace))
                .toList();
    }

    /** Adds to an error the imports that no file has answered. They are harmless unless something of theirs is used. */
    SchemaException withAbsentImports(SchemaException error) {
        return absent.isEmpty()
                ? error
                : new SchemaException(
                        error.location().orElse(null),
                        error.reason().replaceFirst("\\.?$", ".") + " No file was found for the namespace "
                                + Messages.list(absent) + ", which is imported without a schemaLocation."
                                + " Give its XSD as well, or map the namespace in an XML catalog.",
                        error);
    }

    static String value(Attributes tag, String name) {
        return Objects.requireNonNullElse(tag.getValue("", name), "");
    }

    static void set(org.xml.sax.helpers.AttributesImpl tag, String name, String value) {
        int index = tag.getIndex("", name);
        if (index < 0) {
            tag.addAttribute("", name, name, "CDATA", value);
        } else {
            tag.setValue(index, value);
        }
    }
}
