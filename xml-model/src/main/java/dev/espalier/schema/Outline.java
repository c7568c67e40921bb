package dev.espalier.schema;

import dev.espalier.DataType;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * The elements and types of a schema as documents nest them, without what shaping has excluded. It is for tools such as
 * code generators; see {@link HierarchicalSchema#outline()}. A description is empty where the source has none.
 *
 * @param root the document element
 * @param types all that an {@link Element} refers to by index, so that a type can contain itself
 * @param prefixes the prefix that the sources prefer for each namespace
 */
public record Outline(Element root, List<Type> types, Map<String, String> prefixes) {
    /** The name of a wildcard, and of the entries of a map. */
    public static final QName ANY = new QName("*");

    /**
     * What an attribute or a text can hold.
     *
     * @param type its kind; text in the form {@link DataType.Form#MARKUP} is XML
     * @param typeName the name of the simple type that lists its codes, or empty
     * @param codes the values that it is limited to, in order, each with its description; empty if there is no list
     * @param hasPattern whether a pattern decides which spellings of a value are valid
     */
    public record Value(DataType type, String typeName, Map<String, String> codes, boolean hasPattern) {}

    /**
     * An attribute, or with the name {@link #ANY} all those that a wildcard takes.
     *
     * @param name its name
     * @param value what it holds
     * @param required whether every element has it
     * @param description its documentation
     */
    public record Attribute(QName name, Value value, boolean required, String description) {}

    /**
     * An element in its parent.
     *
     * @param name its name, or {@link #ANY}
     * @param value its text, if it can hold nothing else
     * @param type otherwise the index of its type
     * @param nillable whether it can have {@code xsi:nil}
     * @param description its documentation
     */
    public record Element(QName name, @Nullable Value value, int type, boolean nillable, String description) {}

    /**
     * One place in the order of an element's children.
     *
     * @param elements the one element that stands there, or several of which each occurrence is any one
     * @param required whether the place is always taken
     * @param repeats whether it can be taken more than once
     */
    public record Particle(List<Element> elements, boolean required, boolean repeats) {}

    /**
     * The content of the elements that name one type with {@code xsi:type}, or none.
     *
     * @param xsiType the type that they name, if any
     * @param description that type's documentation
     * @param attributes their attributes
     * @param text their own text, if they have any; beside children it is mixed content
     * @param children their children, in order
     * @param open whether the children may come in another order too, as in {@code xs:all} and in samples
     */
    public record Variant(
            @Nullable QName xsiType,
            String description,
            List<Attribute> attributes,
            @Nullable Value text,
            List<Particle> children,
            boolean open) {}

    /**
     * A type of element that holds more than a value.
     *
     * @param name its name, or empty
     * @param description its documentation
     * @param variants the type itself unless it is abstract, and then each that {@code xsi:type} can choose
     */
    public record Type(String name, String description, List<Variant> variants) {}
}
