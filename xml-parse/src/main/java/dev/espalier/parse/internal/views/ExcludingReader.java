package dev.espalier.parse.internal.views;

import dev.espalier.internal.input.ForwardingReader;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Exclusions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import javax.xml.namespace.QName;

/** Shows a document without what its schema excludes. */
final class ExcludingReader extends ForwardingReader {
    private final Deque<Exclusions> open = new ArrayDeque<>();

    /** The indexes of the current tag's attributes that are shown. */
    private final List<Integer> shown = new ArrayList<>();

    ExcludingReader(DocumentReader reader, Exclusions atDocument) {
        super(reader);
        open.push(atDocument);
    }

    @Override
    public int next() {
        int event = reader.next();
        while ((event == START && !enter()) || (event == TEXT && open.element().matchesText())) {
            event = reader.next();
        }
        if (event == END) {
            open.pop();
        }
        return event;
    }

    /** Opens the element at whose start tag the reader is, or skips it and returns false. */
    private boolean enter() {
        Exclusions element = open.element().child(new QName(namespace(), localName()));
        if (element.matchesElement()) {
            reader.skipElement();
            return false;
        }
        open.push(element);
        shown.clear();
        for (int i = 0; i < reader.attributeCount(); i++) {
            if (!element.matchesAttribute(new QName(reader.attributeNamespace(i), reader.attributeLocalName(i)))) {
                shown.add(i);
            }
        }
        return true;
    }

    @Override
    public int attributeCount() {
        return shown.size();
    }

    @Override
    public String attributeLocalName(int index) {
        return reader.attributeLocalName(shown.get(index));
    }

    @Override
    public String attributeNamespace(int index) {
        return reader.attributeNamespace(shown.get(index));
    }

    @Override
    public String attributePrefix(int index) {
        return reader.attributePrefix(shown.get(index));
    }

    @Override
    public Chars attributeValue(int index) {
        return reader.attributeValue(shown.get(index));
    }
}
