package dev.espalier.internal.json;

import javax.xml.namespace.QName;

/**
 * The names that JSON gets beside its own keys, which are in no namespace and so never clash with them.
 *
 * <p>With these, a graph tells how to write its documents back. A repeating child is an array, as is the top level if
 * the root repeats. A type with the child {@link #ITEM} is an array in an array, one without text is an object, and
 * text is quoted unless its type is boolean or numeric. Where the samples leave one of these open, the type has the
 * attribute {@link #KIND} or {@link #IN_ARRAY}, which settles it for each element.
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

    private JsonNames() {}
}
