package dev.espalier.build.internal.compose.tree;

import dev.espalier.DataException;
import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a tree, reading each value from its row on the way. */
public final class TreeWriter {
    private final DocumentWriter out;
    private final MarkupSink straight = new Straight();

    /** What the root is to declare besides its own, until it has. */
    private Map<String, String> rootPrefixes;

    public TreeWriter(DocumentWriter out, Map<String, String> rootPrefixes) {
        this.out = out;
        this.rootPrefixes = rootPrefixes;
    }

    /** Writes a document. What is around the root comes from the template, as XPath's view has no DOCTYPE. */
    public void write(TreeElement document) {
        for (Template part : document.template.content) {
            if (part instanceof ElementTemplate) {
                element(document.elements(name -> true).get(0));
            } else {
                template(part, 0, false);
            }
        }
    }

    private void element(TreeElement element) {
        if (element.isJustItsTemplate()) {
            element(element.template, element.row);
            return;
        }
        startTag(element.template, element.row, element.isJoined());
        boolean dropLayout = out.isIndenting() && (element.template.hasMarkup || element.isJoined());
        for (TreeContent content : element.content()) {
            if (content instanceof RowRun run) {
                run(run, dropLayout);
            } else if (content instanceof TreeElement child) {
                element(child);
            } else if (content instanceof TreeLeaf.Text text) {
                text.pieces.forEach(piece -> run(piece, dropLayout));
            } else if (content instanceof TreeLeaf.Note note) {
                out.aside(note.aside());
            }
        }
        // To XPath, which has looked inside, the nothing in <e></e> is no node.
        if (!element.isJoined()
                && element.content().isEmpty()
                && element.template.content.length > 0
                && element.template.content[0] instanceof Template.Text text
                && text.style() == Template.Style.LAYOUT) {
            write("", text.style());
        }
        out.end();
    }

    private void run(RowRun run, boolean dropLayout) {
        for (int i = run.from; i < run.to; i++) {
            Workers.stopIfInterrupted();
            template(run.template, run.row(i), dropLayout);
        }
    }

    private void template(Template template, int row, boolean dropLayout) {
        if (template instanceof ElementTemplate element) {
            Template.Text soleText = element.soleText;
            if (soleText != null) {
                textElement(element, soleText, row);
            } else if (!element.isOmitted(row)) {
                element(element, row);
            }
        } else if (template instanceof Template.Text text) {
            if (!dropLayout || text.style() != Template.Style.LAYOUT) {
                text(text, text.value().text(row), row);
            }
        } else if (template instanceof Template.Repeated repeated) {
            repeated.forEach(row, item -> element(repeated.element(), item));
        } else if (template instanceof Template.Computed computed) {
            computed(computed, row);
        } else if (template instanceof Template.Note note) {
            out.aside(note.aside());
        }
    }

    private void computed(Template.Computed computed, int row) {
        // Indenting has to know of text that comes after an element's children.
        if (computed.streamed() != null && !out.isIndenting()) {
            computed.streamed().accept(straight, row);
        } else {
            for (Template part : computed.markup().apply(row)) {
                template(part, row, false);
            }
        }
    }

    /** Writes the commonest kind of element, reading its value once. */
    private void textElement(ElementTemplate element, Template.Text text, int row) {
        CharSequence value = text.value().text(row);
        if (value != null && element.isBare && text.style() == Template.Style.PLAIN) {
            try {
                out.leaf(element.name, value);
            } catch (DataException e) {
                throw text.value().fault(row, e.reason());
            }
        } else if (value != null) {
            startTag(element, row, false);
            text(text, value, row);
            out.end();
        }
    }

    private void element(ElementTemplate element, int row) {
        startTag(element, row, false);
        boolean dropLayout = element.hasMarkup && out.isIndenting();
        for (Template part : element.content) {
            template(part, row, dropLayout);
        }
        out.end();
    }

    private void startTag(ElementTemplate element, int row, boolean joined) {
        Workers.stopIfInterrupted();
        out.start(element.name);
        for (ElementTemplate.Declaration declaration : element.declarations) {
            out.prefixes().declare(declaration.prefix(), declaration.uri());
        }
        if (!rootPrefixes.isEmpty()) {
            rootPrefixes.forEach(out.prefixes()::offer);
            rootPrefixes = Map.of();
        }
        for (ElementTemplate.Attribute attribute : element.attributes) {
            attribute(attribute, row);
        }
        if (!joined && element.isNil(row)) {
            out.attribute(DocumentWriter.XSI_NIL, "true");
        }
        if (element.verbatim) {
            out.verbatim();
        }
    }

    private void attribute(ElementTemplate.Attribute attribute, int row) {
        CharSequence value = attribute.value().text(row);
        try {
            if (value != null) {
                out.attribute(attribute.name(), value);
            }
        } catch (DataException e) {
            throw attribute.value().fault(row, e.reason());
        }
    }

    private void text(Template.Text text, @Nullable CharSequence value, int row) {
        try {
            if (value != null) {
                write(value, text.style());
            }
        } catch (DataException e) {
            throw text.value().fault(row, e.reason());
        }
    }

    private void write(CharSequence text, Template.Style style) {
        if (style == Template.Style.CDATA) {
            out.cdata(text);
        } else if (style == Template.Style.LAYOUT && text.isEmpty()) {
            out.verbatim();
            out.keepEndTag();
        } else {
            out.text(text);
        }
    }

    private final class Straight implements MarkupSink {
        @Override
        public void start(XmlName name) {
            out.start(name);
        }

        @Override
        public void attribute(XmlName name, String value) {
            out.attribute(name, value);
        }

        @Override
        public void text(String text, Template.Style style) {
            write(text, style);
        }

        @Override
        public void end() {
            out.end();
        }
    }
}
