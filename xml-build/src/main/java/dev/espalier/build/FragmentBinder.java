package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.build.internal.compose.tree.ElementTemplate;
import dev.espalier.build.internal.compose.tree.SchemaOrder;
import dev.espalier.build.internal.compose.tree.Template;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.DerivedValues;
import dev.espalier.build.internal.rows.InputTable;
import dev.espalier.build.internal.rows.ItemTable;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns fragments into templates: columns become cells of some rows, and names get their namespaces. */
final class FragmentBinder {
    /**
     * What a fragment inherits from the place where it goes.
     *
     * @param prefixes namespaces by prefix
     * @param defaultNamespace that of an element without a prefix
     * @param position the inside of the parent in the schema, if there is one
     */
    record Scope(
            Map<String, String> prefixes,
            String defaultNamespace,
            NullValues nulls,
            SchemaOrder.@Nullable Position position) {
        Scope inside(Fragment fragment) {
            Map<String, String> all = new HashMap<>(prefixes);
            all.putAll(fragment.namespaces);
            return new Scope(
                    all,
                    fragment.namespaces.getOrDefault("", defaultNamespace),
                    Objects.requireNonNullElse(fragment.nulls, nulls),
                    position);
        }
    }

    /** The columns in an element, and whether it is written even if all of them are null. */
    private static final class Presence {
        final List<ColumnValues> columns = new ArrayList<>();
        boolean certain;
    }

    private final InputTable rows;
    private final ComputedMarkup markup;

    FragmentBinder(InputTable rows, ComputedMarkup markup) {
        this.rows = rows;
        this.markup = markup;
    }

    /** Returns the template of a whole row. */
    Template bind(Fragment fragment, Scope scope) {
        return bind(fragment, scope, null);
    }

    private Template bind(Fragment fragment, Scope outer, @Nullable Presence parent) {
        if (fragment.shape instanceof Fragment.ElementShape element) {
            return element(fragment, element, outer.inside(fragment), parent);
        }
        Presence presence = parent == null ? new Presence() : parent;
        if (fragment.shape instanceof Fragment.TextShape text) {
            DataType type = outer.position() == null
                    ? null
                    : outer.position().textType().orElse(null);
            ColumnValues value = cells(text.value(), type, outer, presence);
            return new Template.Text(
                    value, text.value().formula.has(Formula.CData.class) ? Template.Style.CDATA : Template.Style.PLAIN);
        }
        if (fragment.shape instanceof Fragment.XmlShape xml) {
            return markup.ofXml(cells(xml.value(), null, outer, presence), fragment.namespaces, parent != null);
        }
        Fragment.ObjectShape object = (Fragment.ObjectShape) fragment.shape;
        return markup.ofObjects(cells(object.value(), null, outer, presence), object.mapper(), fragment.namespaces);
    }

    private Optional<Template> items(Fragment.ItemsShape shape, Scope scope, Presence presence) {
        ItemTable items = ItemTable.of(rows, shape.column(), shape.objects());
        presence.columns.add(items.presence());
        return items.size() == 0
                ? Optional.empty()
                : Optional.of(new Template.Repeated(
                        (ElementTemplate) new FragmentBinder(items, markup)
                                .bind(shape.each().get(), scope),
                        items));
    }

    private ColumnValues cells(Value value, @Nullable DataType type, Scope scope, Presence presence) {
        ColumnValues cells = value.bind(rows, type);
        if (!value.formula.isConstant()) {
            presence.columns.add(cells);
            presence.certain |= scope.nulls() == NullValues.EMPTY;
        }
        return cells;
    }

    private Template element(Fragment fragment, Fragment.ElementShape shape, Scope outer, @Nullable Presence parent) {
        XmlName name = PrefixedNames.resolve(shape.name(), outer.prefixes(), outer.defaultNamespace());
        SchemaOrder.Position position = outer.position();
        if (position != null) {
            name = name.prefix().isEmpty() && !fragment.namespaces.containsKey("") ? position.qualify(name) : name;
            position.rank(name, true);
            position = position.child(name);
        }
        String defaultNamespace = name.prefix().isEmpty() ? name.namespace() : outer.defaultNamespace();
        Scope scope = new Scope(outer.prefixes(), defaultNamespace, outer.nulls(), position);

        Presence presence = new Presence();
        List<ElementTemplate.Attribute> attributes = attributes(shape, scope, presence);
        int attributeColumns = presence.columns.size();
        List<Template> content = new ArrayList<>();
        for (Fragment child : shape.content()) {
            if (child.shape instanceof Fragment.ItemsShape items) {
                items(items, scope, presence).ifPresent(content::add);
            } else {
                content.add(bind(child, scope, presence));
            }
        }
        if (position != null) {
            sort(content, position);
        }
        List<ColumnValues> textColumns = presence.columns.subList(attributeColumns, presence.columns.size());
        boolean nillable = scope.nulls() == NullValues.NIL
                && !content.isEmpty()
                && content.size() == textColumns.size()
                && content.stream().allMatch(part -> part.element() == null)
                && attributes.stream().noneMatch(attribute -> attribute.name().means(DocumentWriter.XSI_NIL));
        presence.certain |= nillable;
        if (parent != null) {
            parent.columns.addAll(presence.columns);
            parent.certain |= presence.certain;
        }
        var nulls = new ElementTemplate.NullRule(
                parent == null || presence.certain ? List.of() : List.copyOf(presence.columns),
                nillable ? List.copyOf(textColumns) : List.of());
        boolean mixed = position != null && position.textType().isPresent();
        return new ElementTemplate(
                name, declarations(fragment, name), List.copyOf(attributes), List.copyOf(content), nulls, mixed);
    }

    private static List<ElementTemplate.Declaration> declarations(Fragment fragment, XmlName name) {
        return fragment.namespaces.entrySet().stream()
                .filter(binding -> !binding.getKey().equals(name.prefix())
                        || binding.getValue().equals(name.namespace()))
                .map(binding -> new ElementTemplate.Declaration(binding.getKey(), binding.getValue()))
                .collect(Collectors.toUnmodifiableList());
    }

    private List<ElementTemplate.Attribute> attributes(Fragment.ElementShape shape, Scope scope, Presence presence) {
        List<ElementTemplate.Attribute> attributes = new ArrayList<>();
        shape.attributes().forEach((written, value) -> {
            XmlName name = PrefixedNames.resolve(written, scope.prefixes(), "");
            if (attributes.stream().anyMatch(other -> other.name().means(name))) {
                throw new SchemaException(
                        "<" + shape.name() + "> has the attribute \"" + written + "\" twice, under two prefixes");
            }
            DataType type = scope.position() == null
                    ? null
                    : scope.position().attributeType(name).orElse(null);
            ColumnValues cells = cells(value, type, scope, presence);
            attributes.add(new ElementTemplate.Attribute(
                    name, scope.nulls() == NullValues.EMPTY ? DerivedValues.emptyForNull(cells) : cells, false));
        });
        return attributes;
    }

    /** Puts child elements in schema order. Text and computed markup stay where they are, and nothing passes them. */
    private static void sort(List<Template> content, SchemaOrder.Position position) {
        int start = 0;
        for (int i = 0; i <= content.size(); i++) {
            if (i == content.size() || content.get(i).element() == null) {
                content.subList(start, i)
                        .sort(Comparator.comparingInt(child ->
                                position.rank(requireNonNull(child.element()).name(), true)));
                start = i + 1;
            }
        }
    }
}
