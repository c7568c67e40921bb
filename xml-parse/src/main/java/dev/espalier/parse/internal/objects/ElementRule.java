package dev.espalier.parse.internal.objects;

import dev.espalier.internal.binding.Property;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.path.Comparison;
import dev.espalier.parse.internal.run.KnownName;
import dev.espalier.parse.internal.run.NameTable;
import java.util.List;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** What one kind of element gives to the object that is being read. Once compiled, it changes only its guesses. */
sealed class ElementRule extends KnownName permits ClassRule {
    /** How a member takes what it is given. */
    enum Form {
        TEXT,
        /** A qualified name, whose prefix means something only in its element. */
        NAME,
        XML_CONTENT,
        XML_ELEMENT,
        OBJECT
    }

    /**
     * A member, and its slot among the values of the object.
     *
     * @param mayHoldNames whether its text may use the document's prefixes, as {@code tns:Order} does
     * @param byDefault the schema's value for an attribute that is missing or an element that is empty
     * @param classes for objects: their one class, or one for each {@code xsi:type}
     */
    record Sink(
            Property property,
            int slot,
            boolean isList,
            boolean takesUnmodifiableList,
            boolean mayHoldNames,
            Form form,
            @Nullable ValueMapping mapping,
            @Nullable String byDefault,
            List<ClassRule.Typed> classes) {}

    /** An attribute that a member takes. Its names are interned, and a null namespace is any. */
    record Attribute(String localName, @Nullable String namespace, Sink sink) {}

    /** What an element's attribute must be, for a rule to be that element's. */
    record Test(String localName, @Nullable String namespace, Comparison comparison) {}

    /** The names that are left to a wildcard: those that it takes, unless they are declared. */
    record Others(Wildcard wildcard, Set<QName> declared) {
        boolean takes(String namespace, String localName) {
            return wildcard.takes(namespace) && !declared.contains(new QName(namespace, localName));
        }
    }

    /**
     * What a strict class may still pass over in an element.
     *
     * @param type the element's, if a schema describes it
     */
    record Strictness(boolean skipsDeclared, @Nullable Node type) {}

    /** The namespace of a rule that does not mind which an element is in. */
    static final String ANY_NAMESPACE = "##any";

    // Shared, so that they are in the processor's cache.
    private static final NameTable<ElementRule> NO_CHILDREN = new NameTable<>(List.of());
    private static final Attribute[] NO_ATTRIBUTES = {};
    private static final String[] NO_NAMES = {};

    @Nullable
    Test test;

    /** The next rule for children of the same local name. */
    @Nullable
    ElementRule namesake;

    /** Null if what no member takes is skipped. */
    @Nullable
    Strictness strictness;

    /** Its name in a shape, and where it usually stands among its siblings. */
    String name = "";

    int rank;
    boolean nillable;

    Attribute[] attributes = NO_ATTRIBUTES;

    /** Their local names, side by side for a quick search. */
    String[] attributeNames = NO_NAMES;

    /** Whether an object that takes the content sees the start tag next, or the whole element is kept as text. */
    boolean passesOnAttributes;

    /** Whether members take anything from its start tag even if that has no attributes. */
    boolean impliesValues;

    /** Take the parts of its name, if names are data. */
    @Nullable
    Sink entryName;

    @Nullable
    Sink entryNamespace;

    /** Takes the content, unless children or pieces are taken. */
    @Nullable
    Sink content;

    /** The class of the object that takes the content, unless {@code xsi:type} chooses that. */
    @Nullable
    ClassRule onlyClass;

    /** Whether its shape keeps spaces between children, because no grammar says that they mean nothing. */
    boolean keepsSpaces;

    /** Takes the text between children, piece by piece. */
    @Nullable
    Sink pieces;

    /** The first rule for each local name. */
    NameTable<ElementRule> children = NO_CHILDREN;

    @Nullable
    ElementRule otherChild;

    @Nullable
    Others otherChildren;

    @Nullable
    Sink otherAttribute;

    @Nullable
    Others otherAttributes;

    // Guesses at its first child and at its next sibling: those that were first seen there. Threads may race to set
    // them.
    private @Nullable ElementRule usualChild;
    private @Nullable ElementRule usualSibling;

    ElementRule(QName name, String label) {
        super(name, label);
    }

    @SuppressWarnings("ReferenceEquality") // Interned.
    boolean isFor(String elementNamespace) {
        return namespace == elementNamespace || namespace == ANY_NAMESPACE;
    }

    /** Returns the first rule for children of a local name. A right guess spares the table, which is seldom in the cache. */
    @SuppressWarnings("ReferenceEquality") // Interned.
    @Nullable
    ElementRule childNamed(String childName, @Nullable ElementRule previousChild) {
        ElementRule guess = previousChild == null ? usualChild : previousChild.usualSibling;
        if (guess != null && guess.localName == childName) {
            return guess;
        }
        ElementRule found = children.first(childName);
        if (guess == null && previousChild != null) {
            previousChild.usualSibling = found;
        } else if (guess == null) {
            usualChild = found;
        }
        return found;
    }
}
