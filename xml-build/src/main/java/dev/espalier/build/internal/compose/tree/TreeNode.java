package dev.espalier.build.internal.compose.tree;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node as XPath sees it. Nodes compare in document order, and only that tells whether two attributes are one. */
public abstract sealed class TreeNode implements TreeContent permits TreeElement, TreeLeaf {
    /** Document order. */
    public static final Comparator<TreeNode> ORDER = TreeNode::compare;

    private final @Nullable TreeElement parent;
    /** The place in the parent's content; negative for namespaces and attributes, which come first. */
    int index;

    TreeNode(@Nullable TreeElement parent, int index) {
        this.parent = parent;
        this.index = index;
    }

    /** Returns the parent, which only the document lacks. */
    public final @Nullable TreeElement parent() {
        return parent;
    }

    /** Returns XPath's string-value. */
    public abstract String value();

    /** Gathers the text inside content, without making nodes for it. */
    static StringBuilder textOf(List<? extends TreeContent> content, StringBuilder text) {
        for (TreeContent each : content) {
            if (each instanceof RowRun run) {
                for (int i = run.from; i < run.to; i++) {
                    addText(run.template, run.row(i), text);
                }
            } else if (each instanceof TreeElement element) {
                textOf(element.content(), text);
            } else if (each instanceof TreeLeaf.Text node) {
                textOf(node.pieces, text);
            }
        }
        return text;
    }

    private static void addText(Template template, int row, StringBuilder text) {
        if (template instanceof Template.Text piece) {
            text.append(Objects.requireNonNullElse(piece.value().text(row), ""));
        } else if (template instanceof ElementTemplate element && !element.isOmitted(row)) {
            for (Template part : element.content) {
                addText(part, row, text);
            }
        } else if (template instanceof Template.Repeated repeated) {
            repeated.forEach(row, item -> addText(repeated.element(), item, text));
        } else if (template instanceof Template.Computed computed) {
            computed.markup().apply(row).forEach(part -> addText(part, row, text));
        }
    }

    /** Returns the siblings after this node, or before it, in document order. */
    public final List<TreeNode> siblings(boolean following) {
        if (parent == null || index < 0) {
            return List.of();
        }
        List<TreeNode> all = parent.children();
        return following ? all.subList(index + 1, all.size()) : all.subList(0, index);
    }

    private static int compare(TreeNode first, TreeNode second) {
        int deeper = first.parent == second.parent ? 0 : first.depth() - second.depth();
        TreeNode a = first.ancestor(deeper);
        TreeNode b = second.ancestor(-deeper);
        while (a.parent != b.parent) {
            a = a.ancestor(1);
            b = b.ancestor(1);
        }
        return a.index == b.index ? deeper : Integer.compare(a.index, b.index);
    }

    private int depth() {
        int depth = 0;
        for (TreeNode above = parent; above != null; above = above.parent) {
            depth++;
        }
        return depth;
    }

    private TreeNode ancestor(int levels) {
        TreeNode node = this;
        for (int i = 0; i < levels; i++) {
            node = requireNonNull(node.parent);
        }
        return node;
    }
}
