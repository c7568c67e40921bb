package dev.espalier.build.internal.compose.tree;

import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns an element's runs into nodes: all of them, or those that may hold elements of certain names. */
final class RunExpander {
    private final TreeElement parent;
    private final @Nullable Predicate<XmlName> wanted;
    private final List<TreeContent> result = new ArrayList<>();

    RunExpander(TreeElement parent, @Nullable Predicate<XmlName> wanted) {
        this.parent = parent;
        this.wanted = wanted;
    }

    List<TreeContent> of(List<? extends TreeContent> content) {
        for (TreeContent each : content) {
            if (each instanceof RowRun run && isWanted(run.template)) {
                for (int i = run.from; i < run.to; i++) {
                    add(run.template, run.row(i));
                }
            } else {
                result.add(each);
            }
        }
        return result;
    }

    private boolean isWanted(Template template) {
        ElementTemplate element = template.element();
        return wanted == null
                || template instanceof Template.Computed
                || (element != null && wanted.test(element.name));
    }

    private void add(Template template, int row) {
        if (template instanceof ElementTemplate element) {
            if (!element.isOmitted(row)) {
                result.add(new TreeElement(parent, element, row));
            }
        } else if (template instanceof Template.Repeated repeated) {
            repeated.forEach(row, item -> add(repeated.element(), item));
        } else if (template instanceof Template.Computed computed) {
            computed.markup().apply(row).forEach(part -> add(part, row));
        } else if (wanted != null) {
            result.add(new RowRun(template, row));
        } else if (template instanceof Template.Text text) {
            addText(text, row);
        } else if (template instanceof Template.Note note && note.aside().kind() != Aside.Kind.DOCTYPE) {
            result.add(new TreeLeaf.Note(parent, note.aside()));
        }
    }

    private void addText(Template.Text text, int row) {
        CharSequence value = text.value().text(row);
        if (value != null && !value.isEmpty()) {
            if (result.isEmpty() || !(result.get(result.size() - 1) instanceof TreeLeaf.Text)) {
                result.add(new TreeLeaf.Text(parent));
            }
            ((TreeLeaf.Text) result.get(result.size() - 1)).pieces.add(new RowRun(text, row));
        }
    }
}
