package dev.espalier.build;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataType;
import dev.espalier.build.internal.compose.tree.RowRun;
import dev.espalier.build.internal.compose.tree.SchemaOrder;
import dev.espalier.build.internal.compose.tree.Template;
import dev.espalier.build.internal.compose.tree.TreeEditor;
import dev.espalier.build.internal.compose.tree.TreeElement;
import dev.espalier.build.internal.compose.tree.TreeLeaf;
import dev.espalier.build.internal.compose.tree.TreeNode;
import dev.espalier.build.internal.compose.xpath.JoinPath;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.rows.DerivedValues;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries out one set, replace or remove on the nodes that its rows have selected. */
final class EditRun {
    private final Join edit;
    private final JoinPath path;
    private final Map<String, String> namespaces;
    private final NullValues nulls;
    private final @Nullable SchemaOrder order;
    private final Function<TreeElement, Template> templates;
    private final TreeEditor editor = new TreeEditor();
    private final Map<Optional<DataType>, ColumnValues> valuesByType = new HashMap<>();

    /** The row that has set each text, and each attribute of an element. */
    private final Map<List<Object>, Integer> setters = new HashMap<>();

    /** @param templates gives the edit's fragment as it is written under a parent */
    EditRun(
            Join edit,
            Map<String, String> namespaces,
            NullValues nulls,
            @Nullable SchemaOrder order,
            Function<TreeElement, Template> templates) {
        this.edit = edit;
        this.path = edit.parsePath();
        this.namespaces = namespaces;
        this.nulls = nulls;
        this.order = order;
        this.templates = templates;
    }

    void apply(ParentMatcher matcher) {
        List<List<TreeNode>> selections = new ArrayList<>();
        int[] outcomes = matcher.match(nodes -> {
            selections.add(nodes);
            return selections.size() - 1;
        });
        for (int row = 0; row < outcomes.length; row++) {
            for (TreeNode node : outcomes[row] < 0 ? List.<TreeNode>of() : selections.get(outcomes[row])) {
                apply(node, row);
            }
        }
        editor.finish();
    }

    private void apply(TreeNode node, int row) {
        TreeElement parent = node.parent();
        if (parent == null || node instanceof TreeLeaf.Namespace) {
            throw path.fault("selects the document or a namespace, which cannot be edited.", null);
        } else if (edit.fragment().shape instanceof Fragment.TextShape text) {
            set(node, text.value(), row);
        } else if (parent.isDocument() && (node instanceof TreeElement || edit.action() == Join.Action.REPLACE)) {
            throw path.fault(
                    "selects the root or what stands beside it, and a document has one root. Edit what is inside it.",
                    null);
        } else if (edit.action() == Join.Action.REMOVE) {
            editor.remove(node);
        } else if (node instanceof TreeLeaf.Attribute) {
            throw path.fault("selects an attribute, which no fragment can replace. Set it instead.", null);
        } else {
            editor.replace(node, List.of(new RowRun(templates.apply(parent), new int[] {row}, 0, 1)));
        }
    }

    private void set(TreeNode node, Value value, int row) {
        XmlName attribute = node instanceof TreeLeaf.Attribute selected
                ? selected.name()
                : edit.attribute()
                        .map(name -> PrefixedNames.resolve(PrefixedNames.checked(name), namespaces, ""))
                        .orElse(null);
        TreeElement element = node instanceof TreeElement selected ? selected : requireNonNull(node.parent());
        if (node instanceof TreeLeaf.Note
                || (node instanceof TreeLeaf && edit.attribute().isPresent())) {
            throw path.fault("selects what has no value to set. Remove or replace it instead.", null);
        } else if (attribute == null
                && node instanceof TreeElement
                && !element.elements(name -> true).isEmpty()) {
            throw path.fault(
                    "selects <" + element.name()
                            + ">, whose child elements a value would wipe out. Set one of them, or replace it.",
                    null);
        }
        ColumnValues values = valuesByType.computeIfAbsent(
                typeOf(element, attribute), type -> value.bind(edit.rows(), type.orElse(null)));
        boolean isNull = values.isNull(row);
        if ((isNull && nulls == NullValues.OMIT)
                || !isFirst(
                        attribute == null
                                ? List.of(node)
                                : List.of(element, attribute.namespace(), attribute.localName()),
                        values,
                        row)) {
            return;
        }
        ColumnValues cell = isNull ? new ColumnValues.Constant("") : DerivedValues.ofRow(values, row);
        if (attribute == null) {
            editor.setText(
                    node, isNull && nulls == NullValues.NIL ? null : cell, value.formula.has(Formula.CData.class));
        } else if (!isNull || nulls == NullValues.EMPTY) {
            editor.setAttribute(element, attribute, cell);
        } else {
            element.attributes(attribute::means).forEach(editor::remove);
        }
    }

    private Optional<DataType> typeOf(TreeElement element, @Nullable XmlName attribute) {
        if (order == null) {
            return Optional.empty();
        }
        return attribute == null
                ? order.of(element).textType()
                : order.of(element).attributeType(attribute);
    }

    /** Returns whether no earlier row has set a value, and fails if one has set it to something else. */
    private boolean isFirst(List<Object> target, ColumnValues values, int row) {
        Integer earlier = setters.putIfAbsent(target, row);
        if (earlier != null
                && !Objects.equals(
                        Objects.toString(values.text(earlier), null), Objects.toString(values.text(row), null))) {
            throw values.fault(
                    row,
                    "The row sets the same value as row " + (earlier + 1)
                            + ", but to something else. Leave one of them out.");
        }
        return earlier == null;
    }
}
