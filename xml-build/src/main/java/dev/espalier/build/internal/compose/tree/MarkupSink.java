package dev.espalier.build.internal.compose.tree;

import dev.espalier.internal.tokenizer.XmlName;

/** Takes markup that is made from a row: as templates, or straight into the document. */
public interface MarkupSink {
    void start(XmlName name);

    void attribute(XmlName name, String value);

    void text(String text, Template.Style style);

    void end();
}
