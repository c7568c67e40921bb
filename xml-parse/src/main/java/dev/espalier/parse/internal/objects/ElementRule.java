package dev.espalier.parse.internal.objects;

import dev.espalier.internal.binding.ObjectMaker;
import dev.espalier.internal.binding.Property;
import dev.espalier.internal.binding.ValueMapping;
import dev.espalier.internal.graph.Node;
import dev.espalier.internal.graph.Wildcard;
import dev.espalier.internal.path.Comparison;
import dev.espalier.internal.xml.NameIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** What one kind of element gives to the object that is being read. Not changed once it is compiled. */
public final class ElementRule {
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
     * @param byDefault the schema's value for an attribute that is missing or an element that is empty
     * @param classes for objects: their one class, or one for each {@code xsi:type}
     */
    record Sink(
            Property property,
            int slot,
            boolean isList,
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

    /** The reading of one class. The values of its parts, which share its element, follow its own. */
    static final class ClassRule {
        /** A class, for elements that name one type or, if that is null, none. */
        record Typed(@Nullable QName xsiType, String declaredType, ClassRule rule) {}

        /** A nested object at the same element: where its values are, and the member that gets it. */
        record Part(int from, int to, ObjectMaker maker, Sink sink) {}

        final ElementRule own = new ElementRule(".", null);
        final ObjectMaker maker;
        final int properties;

        ClassRule(ObjectMaker maker, int properties) {
            this.maker = maker;
            this.properties = properties;
        }
    }

    private static final NameIndex NO_NAMES = new NameIndex(Set.of(), true);

    /** Its step in the paths of errors. */
    final String label;

    /** Interned, or null for any. */
    final @Nullable String namespace;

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

    Attribute[] attributes = {};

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

    /** Takes the text between children, piece by piece. */
    @Nullable
    Sink pieces;

    NameIndex childNames = NO_NAMES;

    /** By the slots of their names. */
    @Nullable
    ElementRule[] children = {null};

    @Nullable
    ElementRule otherChild;

    @Nullable
    Others otherChildren;

    @Nullable
    Sink otherAttribute;

    @Nullable
    Others otherAttributes;

    /** In the rule of an object's own element: how many values it has, its parts, and whether it may be nil. */
    int slots;

    final List<ClassRule.Part> parts = new ArrayList<>();
    boolean takesNil;

    /** The slot of the member that keeps the shape, or -1. */
    int shapeSlot = -1;

    ElementRule(String label, @Nullable String namespace) {
        this.label = label;
        this.namespace = namespace == null ? null : namespace.intern();
    }
}
