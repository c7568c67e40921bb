package dev.espalier.internal.validation;

import com.sun.xml.xsom.XSAttributeUse;
import com.sun.xml.xsom.XSComplexType;
import com.sun.xml.xsom.XSElementDecl;
import com.sun.xml.xsom.XSParticle;
import com.sun.xml.xsom.XSSimpleType;
import com.sun.xml.xsom.XSTerm;
import com.sun.xml.xsom.XSType;
import com.sun.xml.xsom.XSWildcard;
import com.sun.xml.xsom.XmlString;
import dev.espalier.internal.xml.DocumentValidator.Attribute;
import dev.espalier.internal.xsd.TypeHierarchy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** What an XSD says of an element that has one type. Thread-safe. */
final class Declaration {
    final List<IdentityConstraint> constraints = new ArrayList<>();
    final List<Attribute> defaultAttributes = new ArrayList<>();
    final @Nullable String defaultText;
    final @Nullable XSParticle content;

    /** The content model, if it has a bound that the JDK is not told of. */
    final LargeBounds.@Nullable Particle largeModel;

    private final Declarations all;
    private final @Nullable XSElementDecl element;
    private final @Nullable XSType type;
    private final Map<QName, XSElementDecl> children = new HashMap<>();
    private final Map<XSElementDecl, Declaration> resolved = new ConcurrentHashMap<>();
    private final Map<QName, XSSimpleType> attributes = new HashMap<>();
    private final Set<QName> standingAlone = new HashSet<>();
    private final List<XSWildcard> wildcards = new ArrayList<>();

    /** Creates the declaration that has no rules, for itself or anything inside. */
    Declaration(Declarations all) {
        this.all = all;
        this.element = null;
        this.type = null;
        this.defaultText = null;
        this.content = null;
        this.largeModel = null;
    }

    Declaration(Declarations all, @Nullable XSElementDecl element, XSType type) {
        this.all = all;
        this.element = element;
        this.type = type;
        this.defaultText = element == null ? null : either(element.getDefaultValue(), element.getFixedValue());
        if (element != null) {
            element.getIdentityConstraints().forEach(each -> constraints.add(IdentityConstraint.of(each)));
        }
        XSComplexType complex = type.asComplexType();
        this.content = complex == null ? null : complex.getContentType().asParticle();
        if (complex != null) {
            complex.getAttributeUses().forEach(this::addAttribute);
        }
        if (content != null) {
            addChildren(content.getTerm());
        }
        LargeBounds.Particle model = content == null ? null : LargeBounds.Particle.of(content, all.types());
        this.largeModel = model != null && model.isLarge() ? model : null;
    }

    private void addAttribute(XSAttributeUse use) {
        QName name = TypeHierarchy.nameOf(use.getDecl());
        attributes.put(name, use.getDecl().getType());
        if (!use.isRequired() && !LoneType.needsDocument(use.getDecl().getType())) {
            standingAlone.add(name);
        }
        String value = either(use.getDefaultValue(), use.getFixedValue());
        if (value != null) {
            defaultAttributes.add(new Attribute(name, value));
        }
    }

    private static @Nullable String either(@Nullable XmlString one, @Nullable XmlString other) {
        return Stream.of(one, other)
                .filter(Objects::nonNull)
                .map(text -> text.value)
                .findFirst()
                .orElse(null);
    }

    private void addChildren(XSTerm term) {
        if (term.isElementDecl()) {
            all.types()
                    .substitutes(term.asElementDecl())
                    .forEach(child -> children.putIfAbsent(TypeHierarchy.nameOf(child), child));
        } else if (term.isWildcard()) {
            wildcards.add(term.asWildcard());
        } else {
            TypeHierarchy.groupOf(term).forEach(particle -> addChildren(particle.getTerm()));
        }
    }

    boolean isFixed() {
        return element != null && element.getFixedValue() != null;
    }

    /** Returns whether an attribute is optional, and nothing else in a document bears on it or depends on it. */
    boolean standsAlone(QName attribute) {
        return standingAlone.contains(attribute);
    }

    /** Returns whether only its place among its siblings could tell which declaration or wildcard takes a child. */
    boolean takesInSeveralWays(QName child) {
        return !wildcards.isEmpty()
                && wildcards.stream()
                                .filter(any -> any.acceptsNamespace(child.getNamespaceURI()))
                                .count()
                        > (children.containsKey(child) ? 0 : 1);
    }

    Declaration child(QName name) {
        XSElementDecl child = children.get(name);
        if (child != null) {
            return resolved.computeIfAbsent(
                    child, any -> all.of(child, all.types().typeOf(child)));
        }
        boolean checked = wildcards.stream()
                .anyMatch(any -> any.getMode() != XSWildcard.SKIP && any.acceptsNamespace(name.getNamespaceURI()));
        boolean anyType = type != null && all.types().isAnyType(type);
        return checked || anyType ? all.global(name) : all.skipped;
    }

    /** Returns the declaration of the same element with an {@code xsi:type}. */
    Declaration as(QName typeName) {
        XSType chosen = all.types().schemas().getType(typeName.getNamespaceURI(), typeName.getLocalPart());
        return type == null || chosen == null ? this : all.of(element, chosen);
    }

    /** Returns the type of an attribute, or of the element's text if the name is null. */
    @Nullable
    XSSimpleType typeOf(@Nullable QName attribute) {
        if (attribute != null || type == null) {
            return attributes.get(attribute);
        }
        return type.isSimpleType()
                ? type.asSimpleType()
                : type.asComplexType().getContentType().asSimpleType();
    }
}
