package dev.espalier.internal.validation;

import com.sun.xml.xsom.XSElementDecl;
import com.sun.xml.xsom.XSModelGroup;
import com.sun.xml.xsom.XSParticle;
import com.sun.xml.xsom.XSTerm;
import com.sun.xml.xsom.XSType;
import dev.espalier.internal.graph.ContentRules;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.xsd.TypeHierarchy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The declarations of an XSD. The JDK's validator does not show its own, so XSOM reads them when first needed. */
public final class Declarations implements ContentRules {
    private final Supplier<TypeHierarchy> reader;
    private final Map<List<Object>, Declaration> known = new HashMap<>();
    private @Nullable TypeHierarchy types;

    /** The declaration of an element that a wildcard skips, which has no rules. */
    final Declaration skipped = new Declaration(this);

    public Declarations(Supplier<TypeHierarchy> reader) {
        this.reader = reader;
    }

    synchronized TypeHierarchy types() {
        if (types == null) {
            types = reader.get();
        }
        return types;
    }

    /** Returns the declaration whose children are the global elements. */
    Declaration document() {
        return of(null, types().schemas().getAnyType());
    }

    Declaration global(QName name) {
        XSElementDecl element = types().schemas().getElementDecl(name.getNamespaceURI(), name.getLocalPart());
        return element == null ? document() : of(element, types().typeOf(element));
    }

    private Declaration at(List<QName> path) {
        Declaration found = document();
        for (QName name : path) {
            found = found.child(name);
        }
        return found;
    }

    @Override
    public boolean isFixed(List<QName> element) {
        return at(element).isFixed();
    }

    @Override
    public List<QName> leastChildren(List<QName> element) {
        return Stream.ofNullable(at(element).content)
                .flatMap(content -> least(content).stream())
                .toList();
    }

    private List<QName> least(XSParticle particle) {
        XSTerm term = particle.getTerm();
        if (particle.getMinOccurs().signum() == 0) {
            return List.of();
        } else if (term.isElementDecl() || term.isWildcard()) {
            return namesIn(term).limit(1).toList();
        }
        List<List<QName>> parts = partsOf(term).map(this::least).toList();
        if (!isChoice(term)) {
            return parts.stream().flatMap(List::stream).toList();
        }
        return parts.isEmpty() || parts.contains(List.of()) ? List.of() : parts.get(0);
    }

    @Override
    public boolean excludeEachOther(List<QName> element, QName child, QName other) {
        XSParticle holder = child.equals(other) ? null : at(element).content;
        while (holder != null
                && !holder.isRepeated()
                && namesIn(holder.getTerm()).toList().containsAll(List.of(child, other))) {
            XSParticle inner = partsOf(holder.getTerm())
                    .filter(part -> namesIn(part.getTerm()).toList().containsAll(List.of(child, other)))
                    .findFirst()
                    .orElse(null);
            if (inner == null) {
                // The members of a substitution group are a choice too.
                return holder.getTerm().isElementDecl() || isChoice(holder.getTerm());
            }
            holder = inner;
        }
        return false;
    }

    private static boolean isChoice(XSTerm group) {
        return TypeHierarchy.groupOf(group).getCompositor() == XSModelGroup.CHOICE;
    }

    private static Stream<XSParticle> partsOf(XSTerm term) {
        return term.isElementDecl() || term.isWildcard()
                ? Stream.empty()
                : Stream.of(TypeHierarchy.groupOf(term).getChildren());
    }

    private Stream<QName> namesIn(XSTerm term) {
        if (term.isElementDecl()) {
            return types().substitutes(term.asElementDecl()).stream().map(TypeHierarchy::nameOf);
        }
        return term.isWildcard() ? Stream.of(Wildcard.NAME) : partsOf(term).flatMap(part -> namesIn(part.getTerm()));
    }

    synchronized Declaration of(@Nullable XSElementDecl element, XSType type) {
        return known.computeIfAbsent(
                List.of(Optional.ofNullable(element), type), unused -> new Declaration(this, element, type));
    }
}
