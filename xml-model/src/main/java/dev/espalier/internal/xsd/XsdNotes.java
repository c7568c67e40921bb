package dev.espalier.internal.xsd;

import com.sun.xml.xsom.XSAttributeUse;
import com.sun.xml.xsom.XSComplexType;
import com.sun.xml.xsom.XSFacet;
import com.sun.xml.xsom.XSModelGroup;
import com.sun.xml.xsom.XSParticle;
import com.sun.xml.xsom.XSSimpleType;
import com.sun.xml.xsom.XSType;
import dev.espalier.internal.grammar.TypeNotes;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.xsd.TypeDefinitions.Definition;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Finds the {@link TypeNotes} of an XSD's types. */
final class XsdNotes {
    private XsdNotes() {}

    static TypeNotes of(XSType type, TypeDefinitions definitions) {
        Definition definition = definitions.of(type);
        XSComplexType complex = type.asComplexType();
        Map<QName, TypeNotes.Values> attributes = new HashMap<>();
        for (QName name : definition.attributes().keySet()) {
            XSAttributeUse use = complex.getAttributeUse(name.getNamespaceURI(), name.getLocalPart());
            attributes.put(name, valuesOf(use == null ? null : use.getDecl().getType()));
        }
        Map<QName, TypeNotes.Values> texts = new HashMap<>(Map.of(Field.TEXT, valuesOf(textOf(type))));
        definition
                .content()
                .elements()
                .forEach(element ->
                        texts.put(TypeHierarchy.nameOf(element.declaration()), valuesOf(textOf(element.type()))));
        // Standards such as UBL give each element a type of its own that adds nothing to its base.
        XSType named = type;
        while (textOf(named) != null
                && isUsersOwn(named.getBaseType())
                && named.getBaseType().isComplexType()
                && definitions.of(named.getBaseType()).equals(definition)) {
            named = named.getBaseType();
        }
        return new TypeNotes(
                isUsersOwn(named) ? named.getName() : "",
                Documentation.of(named),
                complex != null && complex.isAbstract(),
                attributes,
                texts,
                definition.content(),
                complex != null && holdsAll(complex.getContentType().asParticle()));
    }

    /** An {@code xs:all} is all the content of its type, though an extension may wrap it. */
    private static boolean holdsAll(@Nullable XSParticle particle) {
        XSModelGroup group = particle == null
                ? null
                : particle.getTerm().isModelGroupDecl()
                        ? particle.getTerm().asModelGroupDecl().getModelGroup()
                        : particle.getTerm().asModelGroup();
        return group != null
                && (group.getCompositor() == XSModelGroup.ALL
                        || (group.getSize() > 0 && group.getSize() <= 2 && holdsAll(group.getChild(0))));
    }

    private static boolean isUsersOwn(XSType type) {
        return type.isGlobal() && !type.getTargetNamespace().equals(XMLConstants.W3C_XML_SCHEMA_NS_URI);
    }

    private static @Nullable XSSimpleType textOf(XSType type) {
        return type.isSimpleType()
                ? type.asSimpleType()
                : type.asComplexType().getContentType().asSimpleType();
    }

    private static TypeNotes.Values valuesOf(@Nullable XSSimpleType type) {
        boolean hasPattern = false;
        String name = "";
        Map<String, String> codes = new LinkedHashMap<>();
        for (XSSimpleType level = type;
                level != null && !level.getTargetNamespace().equals(XMLConstants.W3C_XML_SCHEMA_NS_URI);
                level = level.isRestriction() ? level.getSimpleBaseType() : null) {
            if (level.isUnion()) {
                for (XSSimpleType member : level.asUnion()) {
                    hasPattern |= valuesOf(member).hasPattern();
                }
            } else if (level.isRestriction()) {
                hasPattern |= level.asRestriction().getDeclaredFacet(XSFacet.FACET_PATTERN) != null;
                if (codes.isEmpty()) {
                    name = level.isGlobal() ? level.getName() : "";
                    level.asRestriction()
                            .getDeclaredFacets(XSFacet.FACET_ENUMERATION)
                            .forEach(code -> codes.put(code.getValue().value, Documentation.of(code)));
                }
            }
        }
        return new TypeNotes.Values(name, codes, hasPattern);
    }
}
