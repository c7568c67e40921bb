package dev.espalier.internal.input;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.Framing;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.Source;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.json.JsonInput;
import dev.espalier.internal.json.JsonMarks;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.Dtd;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stax.StAXSource;
import org.jspecify.annotations.Nullable;

/**
 * Opens sources as the documents that they hold, be they XML or JSON, with the stages that their {@link Framing} calls
 * for. Thread-safe, and worth keeping for its name tables.
 */
public final class DocumentInput {
    private final @Nullable ElementGraph graph;
    private final @Nullable DocumentFormat format;
    private final ReadLimits limits;
    private final XmlInput xml;
    private final @Nullable JsonMarks marks;

    /** The local names of the graph's elements without a namespace. */
    private final Set<String> unqualified;

    private volatile @Nullable JsonInput json;
    private volatile Map.@Nullable Entry<Framing, List<NodePath>> lastPaths;

    private DocumentInput(
            @Nullable ElementGraph graph, @Nullable DocumentFormat format, ReadLimits limits, @Nullable Dtd dtd) {
        List<List<Child>> families = graph == null
                ? List.of()
                : graph.nodes().stream().map(node -> node.children()).toList();
        this.graph = graph;
        this.format = format;
        this.limits = limits;
        this.xml = new XmlInput(
                limits,
                dtd,
                dtd != null && graph != null && hasDefaultNamespace(graph, families),
                families.stream().mapToInt(List::size).max().orElse(0));
        this.marks = graph != null && graph.json() ? JsonMarks.of(graph) : null;
        this.unqualified = families.stream()
                .flatMap(List::stream)
                .filter(child -> child.name().getNamespaceURI().isEmpty())
                .map(child -> child.name().getLocalPart())
                .collect(Collectors.toSet());
    }

    private static boolean hasDefaultNamespace(ElementGraph graph, List<List<Child>> families) {
        return !graph.root().name().getNamespaceURI().isEmpty()
                || families.stream()
                        .flatMap(List::stream)
                        .map(child -> child.name().getNamespaceURI())
                        .anyMatch(namespace ->
                                !namespace.isEmpty() && !graph.prefixes().containsKey(namespace));
    }

    /** Returns the input for a graph; the DTD, if any, is all that its XML documents can reach. */
    public static DocumentInput of(ElementGraph graph, ReadLimits limits, @Nullable Dtd dtd) {
        return new DocumentInput(graph, graph.json() ? DocumentFormat.JSON : DocumentFormat.XML, limits, dtd);
    }

    /** Returns the input for documents without a schema. */
    public static DocumentInput of(DocumentFormat format, ReadLimits limits) {
        return new DocumentInput(null, format, limits, null);
    }

    /** Returns the input for documents without a schema, each of which shows by its start whether it is JSON. */
    public static DocumentInput ofAnyFormat(ReadLimits limits) {
        return new DocumentInput(null, null, limits, null);
    }

    /** Opens a source, reading no document before the first call to {@link DocumentReader#next()}. */
    public DocumentReader open(Source source) {
        Framing framing = source.framing();
        if ((format != null ? format : DocumentFormat.of(source).orElse(DocumentFormat.XML)) == DocumentFormat.JSON) {
            return openJson(source);
        }
        List<NodePath> paths = framing.documentPath().isEmpty()
                        && framing.onlyRoot().isEmpty()
                        && framing.envelopeColumns().isEmpty()
                ? null
                : pathsOf(framing);
        DocumentReader reader = openXml(source);
        reader = paths == null ? reader : new EnvelopeReader(reader, framing, paths, limits);
        return framing.aliases().isEmpty() ? reader : new AliasReader(reader, framing.aliases(), unqualified::contains);
    }

    private DocumentReader openXml(Source source) {
        Optional<javax.xml.transform.Source> parsed = source.parsed();
        if (parsed.isEmpty()) {
            return xml.open(source);
        }
        return parsed.get() instanceof DOMSource dom
                ? new DomReader(dom.getNode(), source.name(), limits)
                : new StaxReader(((StAXSource) parsed.get()).getXMLStreamReader(), source.name(), limits);
    }

    private List<NodePath> pathsOf(Framing framing) {
        Map.Entry<Framing, List<NodePath>> known = lastPaths;
        if (known == null || !known.getKey().equals(framing)) {
            framing.envelopeColumns().keySet().forEach(column -> check(column, framing));
            known = Map.entry(framing, EnvelopePaths.parse(framing));
            lastPaths = known;
        }
        return known.getValue();
    }

    private void check(String column, Framing framing) {
        if (framing.documentPath().isEmpty()) {
            throw new SchemaException("There is an envelope column, " + column
                    + ", but no envelope. Say where the documents are" + Setting.DOCUMENTS_AT.hint() + ".");
        }
        QName name = new QName(Framing.ENVELOPE_NAMESPACE, column);
        if (graph != null
                && graph.nodeOf(graph.root()).attributes().stream()
                        .noneMatch(field -> field.name().equals(name))) {
            throw new SchemaException(
                    "The schema has no envelope column " + column + ". Make it with the same framing.");
        }
    }

    private DocumentReader openJson(Source source) {
        Framing framing = source.framing();
        if (framing.documentPath().isPresent()
                || framing.encoding()
                        .filter(charset -> !charset.name().startsWith("UTF-"))
                        .isPresent()) {
            throw new EspalierException(
                    Location.of(source.name()),
                    "This is JSON, which is always Unicode and is not read from an envelope. To take a part of it, select that or use a view.",
                    null);
        }
        // Made on demand, because loading Jackson is a good part of a command's start-up.
        JsonInput input = json;
        if (input == null) {
            input = new JsonInput(limits);
            json = input;
        }
        return marks == null ? input.open(source) : input.open(source, marks);
    }
}
