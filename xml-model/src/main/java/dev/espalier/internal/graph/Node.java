package dev.espalier.internal.graph;

import dev.espalier.DataType;
import java.util.List;
import java.util.Set;
import javax.xml.namespace.QName;

/**
 * A type: the union of a declared type and the subtypes that {@code xsi:type} can choose.
 *
 * <p>Variant 0 is the declared type and variant {@code n} is {@code subtypes.get(n - 1)}. A member's {@code variants}
 * lists those that have it, and is empty if all do. Two members have the same name only if no variant has both.
 *
 * @param key identifies the type from one version of a source to the next, so that names can stay: its qualified name,
 *     or for an anonymous type the key of its owner and the element's name
 * @param typeName the local name of a named complex type, or empty
 * @param subtypes the types that {@code xsi:type} can name, other than the declared one
 * @param attributes in the source's order, any wildcard last
 * @param texts the element's own text, once for each type that the variants give it; beside children, it is mixed
 *     content; in the form {@link DataType.Form#MARKUP} it is all the content, and there are no children
 * @param children in schema order
 */
public record Node(
        String key,
        String typeName,
        List<QName> subtypes,
        List<Field> attributes,
        List<Field> texts,
        List<Child> children) {
    /** How the key of a type starts if it {@link #isOpened()}. */
    public static final String OPENED = "*";

    public Node {
        subtypes = List.copyOf(subtypes);
        attributes = List.copyOf(attributes);
        texts = List.copyOf(texts);
        children = List.copyOf(children);
    }

    /** Returns the type of elements that hold only a value. Its key is the same wherever the data type is. */
    public static Node simple(DataType type) {
        return new Node("#" + type + "/" + type.form(), "", List.of(), List.of(), List.of(Field.text(type)), List.of());
    }

    /** Returns whether this type was made by {@link #simple}. */
    public boolean isSimple() {
        return key.startsWith("#");
    }

    /** Returns whether this type of a grammar's graph was inferred from what documents have in a wildcard. */
    public boolean isOpened() {
        return key.startsWith(OPENED);
    }

    /** Returns whether its text is all its content, as XML. */
    public boolean holdsMarkup() {
        return texts.stream().anyMatch(text -> text.type().form() == DataType.Form.MARKUP);
    }

    /** Returns whether elements hold only a value. */
    public boolean holdsOnlyText() {
        return attributes.isEmpty() && children.isEmpty() && subtypes.isEmpty() && texts.size() == 1;
    }

    public Node with(List<Field> attributes, List<Field> texts, List<Child> children) {
        return new Node(key, typeName, subtypes, attributes, texts, children);
    }

    /** Returns whether a member with these variants belongs to one variant. */
    public static boolean includes(Set<Integer> variants, int variant) {
        return variants.isEmpty() || variants.contains(variant);
    }

    /** Returns the index of the first child of the band that a child is in, which is its own if it is in none. */
    public int firstOfBand(int child) {
        int band = children.get(child).occurs().band();
        int first = child;
        while (band != 0 && first > 0 && children.get(first - 1).occurs().band() == band) {
            first--;
        }
        return first;
    }
}
