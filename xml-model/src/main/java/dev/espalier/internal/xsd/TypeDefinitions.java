package dev.espalier.internal.xsd;

import com.sun.xml.xsom.XSAttContainer;
import com.sun.xml.xsom.XSAttGroupDecl;
import com.sun.xml.xsom.XSAttributeUse;
import com.sun.xml.xsom.XSComplexType;
import com.sun.xml.xsom.XSContentType;
import com.sun.xml.xsom.XSElementDecl;
import com.sun.xml.xsom.XSModelGroup;
import com.sun.xml.xsom.XSParticle;
import com.sun.xml.xsom.XSTerm;
import com.sun.xml.xsom.XSType;
import com.sun.xml.xsom.XSWildcard;
import com.sun.xml.xsom.XmlString;
import dev.espalier.DataType;
import dev.espalier.internal.grammar.Budget;
import dev.espalier.internal.grammar.ContentModel;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.graph.Wildcard;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** Works out, once for each complex type, all that it has: its own members, its groups' and its base's. */
final class TypeDefinitions {
    /** An element in a content model. */
    record Element(
            XSElementDecl declaration,
            XSType type,
            @Nullable String defaultValue,
            String description) {}

    record Attribute(
            DataType type, boolean required, @Nullable String defaultValue, String description) {}

    /**
     * One complex type, without its subtypes.
     *
     * @param text the type of simple or mixed content
     */
    record Definition(
            Map<QName, Attribute> attributes,
            @Nullable Wildcard anyAttribute,
            @Nullable DataType text,
            boolean mixed,
            ContentModel<Element> content) {
        int size() {
            return attributes.size() + content.uses().size();
        }
    }

    /** A reference to an element, which stands for all of its substitution group. */
    private record Reference(XSElementDecl head, int min, int max, String description) {}

    private static final Definition NOTHING = new Definition(Map.of(), null, null, false, ContentModel.empty());
    private static final Definition ANYTHING = new Definition(
            Map.of(),
            Wildcard.ANY,
            DataType.STRING,
            true,
            ContentModel.<Element>any(Wildcard.ANY).repeated(0, Occurs.UNBOUNDED));

    private final TypeHierarchy hierarchy;
    private final Budget budget;
    private final SimpleTypes simpleTypes = new SimpleTypes();
    private final Map<XSType, Definition> definitions = new HashMap<>();
    private final Map<XSModelGroup, ContentModel<Element>> groups = new HashMap<>();
    private final Map<Reference, ContentModel<Element>> references = new HashMap<>();
    private final Set<XSModelGroup> started = new HashSet<>();

    TypeDefinitions(TypeHierarchy hierarchy, Budget budget) {
        this.budget = budget;
        this.hierarchy = hierarchy;
    }

    Definition of(XSType type) {
        Definition definition = definitions.get(type);
        if (definition == null) {
            try {
                definition = type.isSimpleType()
                        ? new Definition(
                                Map.of(), null, simpleTypes.of(type.asSimpleType()), false, ContentModel.empty())
                        : hierarchy.isAnyType(type) ? ANYTHING : define(type.asComplexType());
            } catch (RuntimeException | InternalError | StackOverflowError e) {
                throw XsomLoader.failure(SchemaEvents.locate(type.getLocator()), e);
            }
            definitions.put(type, definition);
            budget.spend(definition.size());
        }
        return definition;
    }

    private Definition define(XSComplexType type) {
        Definition base = of(type.getBaseType());
        boolean extension = type.getDerivationMethod() == XSType.EXTENSION;
        Definition extended = extension ? base : NOTHING;

        Map<QName, Attribute> attributes = new LinkedHashMap<>(base.attributes());
        if (!extension) {
            attributes
                    .keySet()
                    .removeIf(name -> type.getAttributeUse(name.getNamespaceURI(), name.getLocalPart()) == null);
        }
        Set<XSAttGroupDecl> attributeGroups = new HashSet<>();
        addAttributes(type, attributes, attributeGroups);
        // XSOM looks only into the groups that a type names itself.
        Wildcard anyAttribute = Stream.concat(Stream.of(type), attributeGroups.stream())
                .map(XSAttContainer::getAttributeWildcard)
                .filter(Objects::nonNull)
                .map(TypeDefinitions::wildcard)
                .reduce(extended.anyAttribute(), Wildcard::union);

        XSContentType own = extension ? type.getExplicitContent() : type.getContentType();
        if (own != null && own.asSimpleType() != null) {
            return new Definition(
                    attributes, anyAttribute, simpleTypes.of(own.asSimpleType()), false, ContentModel.empty());
        }
        ContentModel<Element> content = own == null || own.asParticle() == null
                ? extended.content()
                : ContentModel.sequence(List.of(extended.content(), content(own.asParticle())));
        boolean mixed = type.isMixed() || extended.mixed();
        return new Definition(attributes, anyAttribute, mixed ? DataType.STRING : extended.text(), mixed, content);
    }

    private void addAttributes(XSAttContainer owner, Map<QName, Attribute> attributes, Set<XSAttGroupDecl> seen) {
        for (XSAttributeUse use : owner.getDeclaredAttributeUses()) {
            attributes.put(
                    TypeHierarchy.nameOf(use.getDecl()),
                    new Attribute(
                            simpleTypes.of(use.getDecl().getType()),
                            use.isRequired(),
                            either(use.getFixedValue(), use.getDefaultValue()),
                            Documentation.of(use, use.getDecl(), use.getDecl().getType())));
        }
        List<XSAttGroupDecl> referenced = new ArrayList<>(owner.getAttGroups());
        referenced.sort(TypeHierarchy.SOURCE_ORDER);
        for (XSAttGroupDecl group : referenced) {
            if (seen.add(group)) {
                addAttributes(group, attributes, seen);
            }
        }
    }

    private ContentModel<Element> content(XSParticle particle) {
        int max = count(particle.getMaxOccurs());
        int min = count(particle.getMinOccurs());
        XSTerm term = particle.getTerm();
        if (max == 0) {
            return ContentModel.empty();
        }
        if (term.isElementDecl()) {
            Reference reference = new Reference(term.asElementDecl(), min, max, Documentation.of(particle));
            // Hundreds of types can refer to one group of a thousand substitutes.
            return hierarchy.hasSubstitutes(reference.head())
                    ? references.computeIfAbsent(reference, this::substitutes)
                    : substitutes(reference);
        }
        ContentModel<Element> once = term.isWildcard()
                ? ContentModel.any(wildcard(term.asWildcard()))
                : group(
                        term.isModelGroup()
                                ? term.asModelGroup()
                                : term.asModelGroupDecl().getModelGroup());
        return once.repeated(min, max);
    }

    private static int count(BigInteger occurs) {
        return occurs.signum() < 0 || occurs.bitLength() >= Integer.SIZE ? Occurs.UNBOUNDED : occurs.intValue();
    }

    private ContentModel<Element> substitutes(Reference reference) {
        List<ContentModel<Element>> substitutes = new ArrayList<>();
        for (XSElementDecl declaration : hierarchy.substitutes(reference.head())) {
            String here = declaration.equals(reference.head()) ? reference.description() : "";
            substitutes.add(ContentModel.element(TypeHierarchy.nameOf(declaration), element(declaration, here)));
        }
        return ContentModel.choice(substitutes).repeated(reference.min(), reference.max());
    }

    Element element(XSElementDecl declaration, String description) {
        XSType type = hierarchy.typeOf(declaration);
        return new Element(
                declaration,
                type,
                either(declaration.getFixedValue(), declaration.getDefaultValue()),
                description.isEmpty() ? Documentation.of(declaration, type) : description);
    }

    private ContentModel<Element> group(XSModelGroup group) {
        ContentModel<Element> content = groups.get(group);
        if (content == null) {
            if (!started.add(group)) {
                throw TypeHierarchy.error(group, "This group contains itself with no element in between.");
            }
            List<ContentModel<Element>> parts = new ArrayList<>();
            for (XSParticle particle : group) {
                ContentModel<Element> part = content(particle);
                budget.spend(part.uses().size());
                parts.add(part);
            }
            content = group.getCompositor() == XSModelGroup.CHOICE
                    ? ContentModel.choice(parts)
                    : ContentModel.sequence(parts);
            groups.put(group, content);
        }
        return content;
    }

    private static Wildcard wildcard(XSWildcard wildcard) {
        if (wildcard instanceof XSWildcard.Other other) {
            return new Wildcard(true, new HashSet<>(List.of("", other.getOtherNamespace())));
        }
        return wildcard instanceof XSWildcard.Union union
                ? new Wildcard(false, Set.copyOf(union.getNamespaces()))
                : Wildcard.ANY;
    }

    private static @Nullable String either(@Nullable XmlString fixed, @Nullable XmlString byDefault) {
        return fixed != null ? fixed.value : byDefault != null ? byDefault.value : null;
    }
}
