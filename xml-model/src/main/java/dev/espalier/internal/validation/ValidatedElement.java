package dev.espalier.internal.validation;

import dev.espalier.Location;
import dev.espalier.internal.xml.DocumentValidator.Attribute;
import dev.espalier.internal.xml.DocumentValidator.Tag;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.internal.xml.Xsi;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** An element that the validator is inside. */
final class ValidatedElement {
    final Tag tag;
    final @Nullable ValidatedElement parent;
    final int depth;

    @Nullable
    LargeBounds bounds;

    List<IdentityConstraints.Search> searches = List.of();

    private final Declarations declarations;
    private final @Nullable Exclusions atDocument;
    private @Nullable Exclusions excluded;
    private @Nullable Declaration declaration;
    private boolean isAmbiguous;

    ValidatedElement(
            Tag tag, @Nullable ValidatedElement parent, Declarations declarations, @Nullable Exclusions atDocument) {
        this.atDocument = atDocument;
        this.tag = tag;
        this.parent = parent;
        this.depth = parent == null ? 1 : parent.depth + 1;
        this.declarations = declarations;
    }

    /** Returns what the XSD says of it. Most documents never need this, so it is looked up on demand. */
    Declaration declaration() {
        if (declaration == null) {
            Declaration outer = parent == null ? declarations.document() : parent.declaration();
            isAmbiguous = (parent != null && parent.isAmbiguous) || outer.takesInSeveralWays(tag.name());
            String type = instruction("type");
            declaration = type == null
                    ? outer.child(tag.name())
                    : outer.child(tag.name()).as(resolve(type));
        }
        return declaration;
    }

    /** Returns whether the names on its path settle its {@link #declaration}, whatever their siblings are. */
    boolean hasOneDeclaration() {
        declaration();
        return !isAmbiguous;
    }

    /** Returns whether no fault may quote its text, or its attribute with a local name if that is not empty. */
    boolean withholds(String attribute) {
        if (atDocument == null) {
            return false;
        }
        Exclusions here = excluded(atDocument);
        return attribute.isEmpty()
                ? here.matchesText()
                : tag.attributes().stream()
                        .map(Attribute::name)
                        .anyMatch(name -> name.getLocalPart().equals(attribute) && here.matchesAttribute(name));
    }

    private Exclusions excluded(Exclusions aboveRoot) {
        if (excluded == null) {
            excluded = (parent == null ? aboveRoot : parent.excluded(aboveRoot)).child(tag.name());
        }
        return excluded;
    }

    boolean isNil() {
        String nil = instruction("nil");
        return Xsi.isTrue(nil);
    }

    private @Nullable String instruction(String localName) {
        for (Attribute attribute : tag.attributes()) {
            if (attribute.name().getLocalPart().equals(localName)
                    && attribute.name().getNamespaceURI().equals(Xsi.NAMESPACE)) {
                return attribute.value().strip();
            }
        }
        return null;
    }

    /** Returns the name that a value such as {@code p:Wagon} stands for here. */
    QName resolve(String name) {
        int colon = name.indexOf(':');
        String prefix = name.substring(0, Math.max(0, colon));
        String namespace = null;
        for (ValidatedElement at = this; at != null && namespace == null; at = at.parent) {
            namespace = at.tag.declarations().get(prefix);
        }
        return new QName(namespace, name.substring(colon + 1));
    }

    /** Returns where it is, or one of its attributes if that name is not empty. */
    Location locate(String attribute) {
        Location place = tag.place().of(attribute);
        if (!place.path().isEmpty()) {
            return place;
        }
        Deque<String> steps = new ArrayDeque<>(attribute.isEmpty() ? List.of() : List.of("@" + attribute));
        for (ValidatedElement at = this; at != null; at = at.parent) {
            steps.push(at.tag.name().getLocalPart());
        }
        return place.withPath("/" + String.join("/", steps));
    }
}
