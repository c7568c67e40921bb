package dev.espalier.internal.json;

import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Node;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * The names that JSON gets beside its own keys, which are in no namespace and so never clash with them.
 *
 * <p>With these, a graph tells how to write its documents back: each element has a {@linkplain JsonKind#usualFor usual
 * kind}, and is {@linkplain #usuallyInArray usually} an item of an array or not. Where the samples show other values
 * too, the type has the attribute {@link #KIND}, {@link #IN_ARRAY} or {@link #ARRAY}, which settles it for each element.
 * Where it has none, an unusual value gets that attribute in the {@code xsi} namespace, which its row's shape keeps.
 */
public final class JsonNames {
    public static final String NAMESPACE = "urn:espalier:json";
    public static final String PREFIX = "json";

    /** Each top-level value, or each item of a top-level array. */
    public static final QName ROOT = new QName("root");

    /** An item of an array that is itself an item. */
    public static final QName ITEM = new QName(NAMESPACE, "item");

    /** The attribute that holds an element's {@link JsonKind}. */
    public static final QName KIND = new QName(NAMESPACE, "json_type");

    /** The attribute that holds whether an element is an item of an array. */
    public static final QName IN_ARRAY = new QName(NAMESPACE, "in_array");

    /** The attribute that holds which of its source's top-level arrays a root is in, from 1; or 0 for none. */
    public static final QName ARRAY = new QName(NAMESPACE, "json_array");

    private JsonNames() {}

    /** Returns whether an element is an item of an array unless it says otherwise. */
    public static boolean usuallyInArray(Child child, Node type) {
        return child.occurs().repeats() && child.kind() != Child.Kind.ENTRY && defaultOf(type, IN_ARRAY) == null;
    }

    /** Returns what an attribute would have held in the rows that were read before an update added it. */
    static @Nullable String defaultOf(Node type, QName attribute) {
        for (Field field : type.attributes()) {
            if (field.name().equals(attribute)) {
                return field.defaults().get(0);
            }
        }
        return null;
    }
}
