package dev.espalier.internal.dtd;

import dev.espalier.ReadLimits;
import dev.espalier.internal.grammar.Content;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.xml.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads a content model that the parser has already checked, such as {@code (title,(para|list)*)}. */
final class ContentModel {
    private final Declarations.Element element;
    private final String model;
    private final Function<String, Content<String>> contentOfName;
    private final ReadLimits limits;
    private int position;

    private ContentModel(
            Declarations.Element element, Function<String, Content<String>> contentOfName, ReadLimits limits) {
        this.element = element;
        this.model = element.model();
        this.contentOfName = contentOfName;
        this.limits = limits;
    }

    static Content<String> parse(
            Declarations.Element element, Function<String, Content<String>> contentOfName, ReadLimits limits) {
        return element.model().startsWith("(")
                ? new ContentModel(element, contentOfName, limits).particle(1)
                : Content.empty();
    }

    private Content<String> particle(int depth) {
        Content<String> content = next() == '(' ? group(depth) : name();
        char repetition = next();
        if (repetition != '?' && repetition != '*' && repetition != '+') {
            return content;
        }
        position++;
        return content.repeated(repetition == '+' ? 1 : 0, repetition == '?' ? 1 : Occurs.UNBOUNDED);
    }

    private Content<String> group(int depth) {
        if (depth > limits.maxNesting()) {
            throw Limit.NESTING.passed(limits, element.location());
        }
        List<Content<String>> parts = new ArrayList<>();
        boolean choice = false;
        while (next() != ')') {
            choice |= next() == '|';
            position++;
            parts.add(particle(depth + 1));
        }
        position++;
        return choice ? Content.choice(parts) : Content.sequence(parts);
    }

    private Content<String> name() {
        int start = position;
        while ("|,)?*+".indexOf(next()) < 0) {
            position++;
        }
        return model.startsWith("#", start) ? Content.empty() : contentOfName.apply(model.substring(start, position));
    }

    private char next() {
        return position < model.length() ? model.charAt(position) : ')';
    }
}
