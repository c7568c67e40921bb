package dev.espalier.build.internal.compose.tree;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes the nodes that one path has selected. Children are exchanged at the end, in one pass over each parent. */
public final class TreeEditor {
    private final Map<TreeNode, List<TreeContent>> replacements = new HashMap<>();
    private final Set<TreeElement> parents = new HashSet<>();

    /** Gives an element an attribute, in place of any of that name. */
    public void setAttribute(TreeElement element, XmlName name, ColumnValues value) {
        List<ElementTemplate.Attribute> attributes = new ArrayList<>(List.of(element.template.attributes));
        attributes.replaceAll(
                old -> old.name().means(name) ? new ElementTemplate.Attribute(old.name(), value, old.isId()) : old);
        if (attributes.stream().noneMatch(old -> old.name().means(name))) {
            attributes.add(new ElementTemplate.Attribute(name, value, false));
        }
        element.template = element.template.withAttributes(attributes);
    }

    private static void removeAttribute(TreeElement element, XmlName name) {
        element.template = element.template.withAttributes(Stream.of(element.template.attributes)
                .filter(old -> !old.name().means(name))
                .toList());
    }

    /**
     * Gives an element or a text node other text, or makes the element nil if that is null. Comments inside stay, and
     * text that was CDATA is so again.
     */
    public void setText(TreeNode node, @Nullable ColumnValues value, boolean cdata) {
        List<TreeNode> old = node instanceof TreeElement element ? element.children() : List.of(node);
        List<TreeNode> texts =
                old.stream().filter(TreeLeaf.Text.class::isInstance).toList();
        boolean wasCData = texts.stream().anyMatch(text -> stylesOf(text).contains(Template.Style.CDATA));
        List<TreeContent> text = value == null
                ? List.of()
                : List.of(new RowRun(
                        new Template.Text(value, cdata || wasCData ? Template.Style.CDATA : Template.Style.PLAIN), 0));
        for (int i = 0; i < texts.size(); i++) {
            replace(texts.get(i), i == 0 ? text : List.of());
        }
        if (node instanceof TreeElement element) {
            element.insert(element.content().size(), texts.isEmpty() ? text : List.of());
            removeAttribute(element, DocumentWriter.XSI_NIL);
            if (value == null) {
                setAttribute(element, DocumentWriter.XSI_NIL, new ColumnValues.Constant("true"));
            }
        }
    }

    /** Puts content in place of a child, after whatever has been put there before. */
    public void replace(TreeNode node, List<? extends TreeContent> content) {
        replacements.computeIfAbsent(node, any -> new ArrayList<>(1)).addAll(content);
        parents.add(requireNonNull(node.parent()));
    }

    /** Removes an attribute or a child. */
    public void remove(TreeNode node) {
        TreeElement parent = requireNonNull(node.parent());
        if (node instanceof TreeLeaf.Attribute attribute) {
            removeAttribute(parent, attribute.name());
            return;
        }
        replace(node, List.of());
        if (parent.isDocument() && node instanceof TreeLeaf.Note note) {
            // What stands around the root is written from the document's template.
            List<Template> outside = new ArrayList<>(List.of(parent.template.content));
            outside.remove(new Template.Note(note.aside()));
            parent.template = TreeElement.document(outside).template;
        }
    }

    /** Carries out the replacements. A child that had a line of its own takes that with it. */
    public void finish() {
        for (TreeElement parent : parents) {
            List<TreeContent> old = parent.content();
            List<TreeContent> next = new ArrayList<>();
            for (int i = 0; i < old.size(); i++) {
                List<TreeContent> others = old.get(i) instanceof TreeNode node ? replacements.get(node) : null;
                if (others == null) {
                    next.add(old.get(i));
                } else if (!others.isEmpty()) {
                    next.addAll(others);
                } else if (!next.isEmpty()
                        && isLayout(next.get(next.size() - 1))
                        && i + 1 < old.size()
                        && isLayout(old.get(i + 1))) {
                    next.remove(next.size() - 1);
                }
            }
            parent.setContent(next);
        }
    }

    private static boolean isLayout(TreeContent content) {
        return stylesOf(content).equals(Set.of(Template.Style.LAYOUT));
    }

    private static Set<Template.Style> stylesOf(TreeContent content) {
        List<? extends TreeContent> pieces = content instanceof TreeLeaf.Text node ? node.pieces : List.of(content);
        return pieces.stream()
                .flatMap(piece -> piece instanceof RowRun run && run.template instanceof Template.Text text
                        ? Stream.of(text.style())
                        : Stream.empty())
                .collect(Collectors.toSet());
    }
}
