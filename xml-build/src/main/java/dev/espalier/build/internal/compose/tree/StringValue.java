package dev.espalier.build.internal.compose.tree;

import java.util.List;
import java.util.Objects;

/** Gathers the text inside content, without making nodes for it. */
final class StringValue {
    private final StringBuilder text = new StringBuilder();

    private StringValue() {}

    static String of(List<? extends TreeContent> content) {
        StringValue value = new StringValue();
        content.forEach(value::add);
        return value.text.toString();
    }

    private void add(TreeContent content) {
        if (content instanceof RowRun run) {
            for (int i = run.from; i < run.to; i++) {
                add(run.template, run.row(i));
            }
        } else if (content instanceof TreeElement element) {
            element.content().forEach(this::add);
        } else if (content instanceof TreeLeaf.Text node) {
            node.pieces.forEach(this::add);
        }
    }

    private void add(Template template, int row) {
        if (template instanceof Template.Text piece) {
            text.append(Objects.requireNonNullElse(piece.value().text(row), ""));
        } else if (template instanceof ElementTemplate element && !element.isOmitted(row)) {
            for (Template part : element.content) {
                add(part, row);
            }
        } else if (template instanceof Template.Repeated repeated) {
            repeated.forEach(row, item -> add(repeated.element(), item));
        } else if (template instanceof Template.Computed computed) {
            computed.markup().apply(row).forEach(part -> add(part, row));
        }
    }
}
