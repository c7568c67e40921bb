package dev.espalier.build.internal.compose.tree;

import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Collects tags and text as templates of constants. */
public final class TemplateBuilder implements MarkupSink {
    /** An element that has not ended yet. Its lists are made on demand, as most stay empty. */
    private static final class Open {
        final XmlName name;
        List<ElementTemplate.Declaration> declarations = List.of();
        List<ElementTemplate.Attribute> attributes = List.of();
        List<Template> content = List.of();

        Open(XmlName name) {
            this.name = name;
        }
    }

    private final Deque<Open> open = new ArrayDeque<>(4);
    private final List<Template> outermost = new ArrayList<>(1);
    private final boolean verbatim;

    /** Creates a builder whose elements are never indented inside, if verbatim. */
    public TemplateBuilder(boolean verbatim) {
        this.verbatim = verbatim;
    }

    int depth() {
        return open.size();
    }

    /** Returns whether the innermost open element has no content so far. */
    boolean isEmpty() {
        return open.element().content.isEmpty();
    }

    @Override
    public void start(XmlName name) {
        open.push(new Open(name));
    }

    void declare(String prefix, String uri) {
        Open element = open.element();
        element.declarations = plus(element.declarations, new ElementTemplate.Declaration(prefix, uri));
    }

    void attribute(XmlName name, String value, boolean isId) {
        Open element = open.element();
        element.attributes =
                plus(element.attributes, new ElementTemplate.Attribute(name, new ColumnValues.Constant(value), isId));
    }

    @Override
    public void attribute(XmlName name, String value) {
        attribute(name, value, false);
    }

    @Override
    public void text(String text, Template.Style style) {
        add(new Template.Text(new ColumnValues.Constant(text), style));
    }

    void add(Template part) {
        Open element = open.peek();
        if (element == null) {
            outermost.add(part);
        } else {
            element.content = plus(element.content, part);
        }
    }

    @Override
    public void end() {
        Open element = open.pop();
        add(new ElementTemplate(
                element.name,
                element.declarations,
                element.attributes,
                element.content,
                ElementTemplate.NullRule.NONE,
                verbatim));
    }

    public List<Template> result() {
        return outermost;
    }

    private static <T> List<T> plus(List<T> list, T item) {
        if (list.isEmpty()) {
            return List.of(item);
        }
        List<T> longer = list;
        if (list.size() == 1) {
            longer = new ArrayList<>(4);
            longer.add(list.get(0));
        }
        longer.add(item);
        return longer;
    }
}
