package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.At;
import dev.espalier.EspalierException;
import dev.espalier.SchemaException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.dataformat.xml.XmlMapper;

/**
 * What a row becomes in a document: an element made from its columns or its class, XML text that it holds, or a Java object.
 * Immutable: each method returns a new fragment.
 *
 * <pre>{@code
 * element("stop").attribute("ref")
 *     .child("window")
 *     .child(element("position").child("lat").child("lon"))
 * }</pre>
 *
 * <p>Names mean what they would if they were typed at that place in the document: a prefix is one that this fragment,
 * the composer or the target declares, and an element without one is in the default namespace of its parent. XML text
 * and objects bring their own namespaces. An illegal name throws a {@link SchemaException} at once.
 */
public final class Fragment {
    /** The kinds of fragment and of their content. */
    sealed interface Shape {}

    record ElementShape(String name, Map<String, Value> attributes, List<Fragment> content) implements Shape {}

    record TextShape(Value value) implements Shape {}

    record XmlShape(Value value) implements Shape {}

    record ObjectShape(Value value, XmlMapper mapper) implements Shape {}

    record ItemsShape(String name, String column, boolean objects, Supplier<Fragment> each) implements Shape {}

    /** Loaded on demand: most programs never need Jackson's data binding, which is slow to start. */
    private static final class Jackson {
        static final XmlMapper MAPPER = XmlMapper.builder().build();
    }

    final Shape shape;
    final Map<String, String> namespaces;
    final @Nullable NullValues nulls;

    private Fragment(Shape shape, Map<String, String> namespaces, @Nullable NullValues nulls) {
        this.shape = shape;
        this.namespaces = namespaces;
        this.nulls = nulls;
    }

    static Fragment of(Shape shape) {
        return new Fragment(shape, Map.of(), null);
    }

    /** Returns an empty element. */
    public static Fragment element(String name) {
        return of(new ElementShape(PrefixedNames.checked(name), Map.of(), List.of()));
    }

    /**
     * Returns the element of a record or bean, laid out by the {@link At} paths that read it: the class's path ends in its
     * name, and a member without one is a child of that name. Members come in their order, a bean's by name. A predicate is
     * made true, and each item of a list gets the last element of its path. A member whose path leads up or starts at the
     * root belongs to an ancestor: it is not written, but can be a join's key.
     *
     * @throws SchemaException if the class has no path, or one does not say where its value goes
     */
    public static Fragment of(Class<?> type) {
        return RecordElement.fragmentOf(null, type);
    }

    /** Returns the element of a record or bean under a name of your choice; see {@link #of(Class)}. */
    public static Fragment of(String name, Class<?> type) {
        return RecordElement.fragmentOf(requireNonNull(name, "name"), type);
    }

    /** Returns the XML text in a column; see {@link #xml(Value)}. */
    public static Fragment xml(String column) {
        return xml(Value.column(column));
    }

    /**
     * Returns XML text, which is parsed within the composer's read limits and inserted as markup, without indentation
     * inside. It is any number of elements, and as the child of an element may have text beside them. Null adds nothing.
     */
    public static Fragment xml(Value value) {
        return of(new XmlShape(requireNonNull(value, "value")));
    }

    /** Returns each row as Jackson dataformat-xml writes it, by its annotations. */
    public static Fragment object() {
        return object(Value.row());
    }

    /** Returns a value as Jackson dataformat-xml, an optional dependency, writes it. Null adds nothing. */
    public static Fragment object(Value value) {
        try {
            return object(value, Jackson.MAPPER);
        } catch (LinkageError e) {
            throw new EspalierException(
                    null,
                    "Fragment.object needs the optional dependency"
                            + " tools.jackson.dataformat:jackson-dataformat-xml:3.3.0. Add it, and on the module path require"
                            + " it. Where your project manages an older com.fasterxml.jackson.core:jackson-annotations, as"
                            + " Spring Boot 3 does, add that in version 2.23 too. Fragment.of(Class) needs neither.",
                    e);
        }
    }

    /** Returns a value as your own mapper writes it. Null adds nothing. */
    @SuppressWarnings("exports") // The module is optional, so whoever has a mapper reads it already.
    public static Fragment object(Value value, XmlMapper mapper) {
        return of(new ObjectShape(requireNonNull(value, "value"), requireNonNull(mapper, "mapper")));
    }

    /** Adds an attribute from the column of the same name, without any prefix. */
    public Fragment attribute(String name) {
        return attribute(name, PrefixedNames.localPart(name));
    }

    /** Adds an attribute from a column. */
    public Fragment attribute(String name, String column) {
        return attribute(name, Value.column(column));
    }

    /** Adds an attribute. */
    public Fragment attribute(String name, Value value) {
        ElementShape element = asElement();
        Map<String, Value> attributes = new LinkedHashMap<>(element.attributes());
        if (attributes.put(PrefixedNames.checked(name), requireNonNull(value, "value")) != null) {
            throw new SchemaException("<" + element.name() + "> has the attribute \"" + name + "\" twice");
        }
        return new Fragment(new ElementShape(element.name(), attributes, element.content()), namespaces, nulls);
    }

    /** Adds text from a column. */
    public Fragment text(String column) {
        return text(Value.column(column));
    }

    /** Adds text. */
    public Fragment text(Value value) {
        return child(of(new TextShape(requireNonNull(value, "value"))));
    }

    /** Adds text from a column as CDATA. */
    public Fragment cdata(String column) {
        return cdata(Value.column(column));
    }

    /** Adds text as CDATA. Any text can be, {@code ]]>} included. */
    public Fragment cdata(Value value) {
        return text(value.asCData());
    }

    /** Adds a child element with the text of the column of the same name, without any prefix. */
    public Fragment child(String name) {
        return child(name, PrefixedNames.localPart(name));
    }

    /** Adds a child element with the text of a column. */
    public Fragment child(String name, String column) {
        return child(name, Value.column(column));
    }

    /** Adds a child element with text. */
    public Fragment child(String name, Value value) {
        return child(element(name).text(value));
    }

    /** Adds any fragment, made from the same row. */
    public Fragment child(Fragment child) {
        ElementShape element = asElement();
        List<Fragment> content = new ArrayList<>(element.content());
        content.add(requireNonNull(child, "child"));
        return new Fragment(new ElementShape(element.name(), element.attributes(), content), namespaces, nulls);
    }

    /** Declares the default namespace, as {@code xmlns} does; the empty string is no namespace. */
    public Fragment namespace(String uri) {
        return namespace("", uri);
    }

    /** Declares a prefix, as {@code xmlns:prefix} does. */
    public Fragment namespace(String prefix, String uri) {
        PrefixedNames.checkBinding(prefix, uri);
        Map<String, String> declared = new LinkedHashMap<>(namespaces);
        declared.put(prefix, uri);
        return new Fragment(shape, declared, nulls);
    }

    /** Chooses how nulls are written in this element and those inside, in place of the composer's choice. */
    public Fragment nulls(NullValues policy) {
        return new Fragment(asElement(), namespaces, requireNonNull(policy, "policy"));
    }

    private ElementShape asElement() {
        if (shape instanceof ElementShape element) {
            return element;
        }
        throw new SchemaException("XML text or an object cannot be added to. Make it the child of an element instead.");
    }

    /** Returns whether the template has an element or attribute of a local name. */
    boolean makes(String localName) {
        if (shape instanceof ItemsShape items) {
            return PrefixedNames.localPart(items.name()).equals(localName);
        }
        return shape instanceof ElementShape element
                && (Stream.concat(Stream.of(element.name()), element.attributes().keySet().stream())
                                .anyMatch(name -> PrefixedNames.localPart(name).equals(localName))
                        || element.content().stream().anyMatch(child -> child.makes(localName)));
    }

    /** Adds the prefixes that the fragment declares, unless they are bound. */
    void collectPrefixes(Map<String, String> prefixes) {
        namespaces.forEach(prefixes::putIfAbsent);
        if (shape instanceof ElementShape element) {
            element.content().forEach(child -> child.collectPrefixes(prefixes));
        }
    }

    /** Returns what the fragment makes, such as {@code <lens>}. */
    @Override
    public String toString() {
        return shape instanceof ElementShape element
                ? "<" + element.name() + ">"
                : shape instanceof ObjectShape ? "objects" : "XML text";
    }
}
