package dev.espalier.internal.input;

import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.json.JsonInput;
import dev.espalier.internal.json.JsonMarks;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Dtd;
import org.jspecify.annotations.Nullable;

/** Opens the documents of a graph, be they XML or JSON. Thread-safe, and worth keeping for its name tables. */
@FunctionalInterface
public interface DocumentInput {
    /** Returns the input for a graph; the DTD, if any, is all that its XML documents can reach. */
    static DocumentInput of(ElementGraph graph, ReadLimits limits, @Nullable Dtd dtd) {
        if (!graph.json()) {
            int widest = graph.nodes().stream()
                    .mapToInt(node -> node.children().size())
                    .max()
                    .orElse(0);
            return new XmlInput(limits, dtd, widest)::open;
        }
        JsonInput json = new JsonInput(limits);
        JsonMarks marks = JsonMarks.of(graph);
        return source -> json.open(source, marks);
    }

    /** Returns the input for documents without a schema, each of which shows by its start whether it is JSON. */
    static DocumentInput ofAnyFormat(ReadLimits limits) {
        return new AnyFormatInput(limits);
    }

    /** Opens a source, reading nothing before the first call to {@link DocumentReader#next()}. */
    DocumentReader open(Source source);
}
