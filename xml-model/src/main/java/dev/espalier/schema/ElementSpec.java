package dev.espalier.schema;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Field;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Describes an element in code, for {@link HierarchicalSchema#define}. Immutable: each method returns a changed copy.
 * An element is optional and occurs at most once unless it says otherwise, and is in its parent's namespace.
 *
 * <pre>{@code
 * element("orders").child(element("order").repeating().attribute("id", ValueType.LONG).child("total", ValueType.DECIMAL))
 * }</pre>
 */
public final class ElementSpec {
    /** What an element holds. Elements with the very same content have one type. */
    record Content(List<Field> attributes, List<Field> texts, List<ElementSpec> children) {
        static final Content EMPTY = new Content(List.of(), List.of(), List.of());
    }

    final String name;
    final @Nullable String namespace;
    final Occurs occurs;
    /** Null for an element that recurs. */
    final @Nullable Content content;

    private ElementSpec(String name, @Nullable String namespace, Occurs occurs, @Nullable Content content) {
        this.name = checkName(name);
        this.namespace = namespace;
        this.occurs = occurs;
        this.content = content;
    }

    /** Returns an element with no content yet. */
    public static ElementSpec element(String name) {
        return new ElementSpec(name, null, Occurs.OPTIONAL, Content.EMPTY);
    }

    /** Returns an element with the same content as the nearest element of this name above it. */
    public static ElementSpec recursion(String name) {
        return new ElementSpec(name, null, Occurs.OPTIONAL, null);
    }

    /** Returns an element of the same type under another name, so that the two can share a group. */
    public ElementSpec named(String name) {
        return new ElementSpec(name, namespace, occurs, content());
    }

    /** Puts this element, and those below it that name no other, in a namespace. */
    public ElementSpec namespace(String namespace) {
        return new ElementSpec(name, requireNonNull(namespace, "namespace"), occurs, content);
    }

    /** Lets this element occur any number of times, which gives it a group. */
    public ElementSpec repeating() {
        return new ElementSpec(name, namespace, new Occurs(occurs.min(), Occurs.UNBOUNDED, 0), content);
    }

    /** Makes building a document without this element an error. */
    public ElementSpec required() {
        return new ElementSpec(name, namespace, new Occurs(1, occurs.max(), 0), content);
    }

    /** Gives this element text of a type. */
    public ElementSpec text(ValueType type) {
        return with(new Content(
                content().attributes(),
                List.of(Field.text(DataType.of(type))),
                content().children()));
    }

    /** Adds an attribute, named as {@code name} or <code>{namespace}name</code>. */
    public ElementSpec attribute(String name, ValueType type) {
        Field attribute = Field.attribute(QName.valueOf(name), DataType.of(type));
        checkName(attribute.name().getLocalPart());
        return with(new Content(
                plus(content().attributes(), List.of(attribute)),
                content().texts(),
                content().children()));
    }

    /** Adds a child that holds only a value. */
    public ElementSpec child(String name, ValueType type) {
        return child(element(name).text(type));
    }

    /** Adds a child after those that are there. */
    public ElementSpec child(ElementSpec child) {
        return children(List.of(child));
    }

    /** Adds children after those that are there. */
    public ElementSpec children(List<ElementSpec> children) {
        return with(new Content(
                content().attributes(), content().texts(), plus(content().children(), children)));
    }

    private Content content() {
        if (content == null) {
            throw new SchemaException(
                    "recursion(\"" + name + "\") takes its name and content from the element above it.");
        }
        return content;
    }

    private ElementSpec with(Content changed) {
        return new ElementSpec(name, namespace, occurs, changed);
    }

    private static <T> List<T> plus(List<T> first, List<T> more) {
        List<T> all = new ArrayList<>(first);
        all.addAll(more);
        return all;
    }

    private static String checkName(String name) {
        if (!name.matches("[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_.·-]*")) {
            throw new SchemaException(Messages.quote(name) + " is no XML name. Give the local name, without a prefix.");
        }
        return name;
    }
}
