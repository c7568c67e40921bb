package dev.espalier.internal.xsd;

import com.sun.xml.xsom.ForeignAttributes;
import com.sun.xml.xsom.XSComplexType;
import com.sun.xml.xsom.XSComponent;
import com.sun.xml.xsom.XSDeclaration;
import com.sun.xml.xsom.XSElementDecl;
import com.sun.xml.xsom.XSModelGroup;
import com.sun.xml.xsom.XSSchemaSet;
import com.sun.xml.xsom.XSTerm;
import com.sun.xml.xsom.XSType;
import dev.espalier.SchemaException;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;

/** What can stand in for what: subtypes for a type, and the members of a substitution group for its head. */
public final class TypeHierarchy {
    /** XSOM's own collections are in hash order, and a layout must be the same on every run. */
    static final Comparator<XSDeclaration> SOURCE_ORDER = (a, b) -> {
        int order = a.getTargetNamespace().compareTo(b.getTargetNamespace());
        order = order != 0
                ? order
                : Integer.compare(a.getLocator().getLineNumber(), b.getLocator().getLineNumber());
        order = order != 0
                ? order
                : Integer.compare(
                        a.getLocator().getColumnNumber(), b.getLocator().getColumnNumber());
        return order != 0 ? order : a.getName().compareTo(b.getName());
    };

    private static final int LONGEST_DERIVATION = 1_000;

    private final XSSchemaSet schemas;
    private final Map<XSType, List<XSComplexType>> subtypes = new HashMap<>();
    private final Map<XSType, Integer> depths = new HashMap<>();
    private final Map<XSElementDecl, List<XSElementDecl>> members = new HashMap<>();
    private final Map<XSElementDecl, XSElementDecl> heads = new HashMap<>();

    TypeHierarchy(XSSchemaSet schemas) {
        this.schemas = schemas;
        schemas.iterateTypes().forEachRemaining(this::addType);
        schemas.iterateElementDecls().forEachRemaining(this::addMember);
    }

    private void addType(XSType type) {
        int depth = 0;
        for (XSType base = type.getBaseType(); base != null && !isAnyType(base); base = base.getBaseType()) {
            if (++depth > LONGEST_DERIVATION) {
                throw error(
                        type,
                        "The type \"" + type.getName() + "\" derives from itself, or through more than "
                                + Messages.count(LONGEST_DERIVATION) + " others.");
            }
            if (base.isComplexType()
                    && type.isComplexType()
                    && !type.asComplexType().isAbstract()) {
                subtypes.computeIfAbsent(base, unused -> new ArrayList<>()).add(type.asComplexType());
            }
        }
        depths.put(type, depth);
    }

    private void addMember(XSElementDecl element) {
        for (ForeignAttributes attributes : element.getForeignAttributes()) {
            String written = attributes.getValue(XsomLoader.HIDDEN, "substitutionGroup");
            for (String name : written == null ? new String[0] : written.split("\\s+", -1)) {
                int colon = name.indexOf(':');
                String namespace =
                        attributes.getContext().resolveNamespacePrefix(name.substring(0, Math.max(colon, 0)));
                XSElementDecl head =
                        namespace == null ? null : schemas.getElementDecl(namespace, name.substring(colon + 1));
                if (head == null && "".equals(namespace)) {
                    // A file without a namespace takes on that of the file that includes it.
                    head = schemas.getElementDecl(element.getTargetNamespace(), name);
                }
                if (head == null) {
                    throw error(element, "The substitution group " + Messages.quote(name) + " names no element.");
                }
                heads.putIfAbsent(element, head);
                members.computeIfAbsent(head, unused -> new ArrayList<>()).add(element);
            }
        }
    }

    public XSSchemaSet schemas() {
        return schemas;
    }

    /** Returns the sequence, choice or all that a term is or refers to. */
    public static XSModelGroup groupOf(XSTerm term) {
        return term.isModelGroupDecl() ? term.asModelGroupDecl().getModelGroup() : term.asModelGroup();
    }

    public boolean isAnyType(XSType type) {
        return type.equals(schemas.getAnyType());
    }

    /** Returns the types that {@code xsi:type} can name in place of one, each after those that it derives from. */
    List<XSComplexType> subtypes(XSType type) {
        List<XSComplexType> found = subtypes.getOrDefault(type, List.of());
        if (found.size() > 1) {
            found.sort(Comparator.<XSComplexType>comparingInt(subtype -> depths.getOrDefault(subtype, 0))
                    .thenComparing(SOURCE_ORDER));
        }
        return found;
    }

    /** Returns the elements that can appear where one is referred to. */
    public List<XSElementDecl> substitutes(XSElementDecl head) {
        if (!hasSubstitutes(head) || head.isSubstitutionDisallowed(XSType.SUBSTITUTION)) {
            return head.isAbstract() ? List.of() : List.of(head);
        }
        List<XSElementDecl> found = new ArrayList<>(List.of(head));
        Set<XSElementDecl> seen = new HashSet<>(found);
        for (int i = 0; i < found.size(); i++) {
            members.getOrDefault(found.get(i), List.of()).stream()
                    .filter(seen::add)
                    .forEach(found::add);
        }
        found.subList(1, found.size()).sort(SOURCE_ORDER);
        found.removeIf(XSElementDecl::isAbstract);
        return found;
    }

    boolean hasSubstitutes(XSElementDecl element) {
        return members.containsKey(element);
    }

    Optional<XSElementDecl> head(XSElementDecl element) {
        return Optional.ofNullable(heads.get(element));
    }

    /** Returns an element's type, which is that of its substitution group if it has none. */
    public XSType typeOf(XSElementDecl element) {
        XSElementDecl typed = element;
        for (int steps = 0; isAnyType(typed.getType()) && heads.containsKey(typed); steps++) {
            if (steps > heads.size()) {
                throw error(element, "The substitution group of \"" + element.getName() + "\" contains itself.");
            }
            typed = heads.get(typed);
        }
        return typed.getType();
    }

    public static QName nameOf(XSDeclaration declaration) {
        return new QName(declaration.getTargetNamespace(), declaration.getName());
    }

    static SchemaException error(XSComponent component, String reason) {
        return new SchemaException(SchemaEvents.locate(component.getLocator()), reason, null);
    }
}
