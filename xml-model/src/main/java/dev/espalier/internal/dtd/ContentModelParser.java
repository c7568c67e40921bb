package dev.espalier.internal.dtd;

import dev.espalier.ReadLimits;
import dev.espalier.internal.grammar.ContentModel;
import dev.espalier.internal.graph.Occurs;
import dev.espalier.internal.xml.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads a content model that the parser has already checked, such as {@code (title,(para|list)*)}. */
final class ContentModelParser {
    private final DtdDeclarations.Element element;
    private final String model;
    private final Function<String, ContentModel<String>> contentOfName;
    private final ReadLimits limits;
    private int position;

    private ContentModelParser(
            DtdDeclarations.Element element, Function<String, ContentModel<String>> contentOfName, ReadLimits limits) {
        this.element = element;
        this.model = element.model();
        this.contentOfName = contentOfName;
        this.limits = limits;
    }

    static ContentModel<String> parse(
            DtdDeclarations.Element element, Function<String, ContentModel<String>> contentOfName, ReadLimits limits) {
        return element.model().startsWith("(")
                ? new ContentModelParser(element, contentOfName, limits).particle(1)
                : ContentModel.empty();
    }

    private ContentModel<String> particle(int depth) {
        ContentModel<String> content = next() == '(' ? group(depth) : name();
        char repetition = next();
        if (repetition != '?' && repetition != '*' && repetition != '+') {
            return content;
        }
        position++;
        return content.repeated(repetition == '+' ? 1 : 0, repetition == '?' ? 1 : Occurs.UNBOUNDED);
    }

    private ContentModel<String> group(int depth) {
        if (depth > limits.maxNesting()) {
            throw Limit.NESTING.passed(limits, element.location());
        }
        List<ContentModel<String>> parts = new ArrayList<>();
        boolean choice = false;
        while (next() != ')') {
            choice |= next() == '|';
            position++;
            parts.add(particle(depth + 1));
        }
        position++;
        return choice ? ContentModel.choice(parts) : ContentModel.sequence(parts);
    }

    private ContentModel<String> name() {
        int start = position;
        while ("|,)?*+".indexOf(next()) < 0) {
            position++;
        }
        return model.startsWith("#", start)
                ? ContentModel.empty()
                : contentOfName.apply(model.substring(start, position));
    }

    private char next() {
        return position < model.length() ? model.charAt(position) : ')';
    }
}
