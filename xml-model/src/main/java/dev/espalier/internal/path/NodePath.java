package dev.espalier.internal.path;

import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Labels;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path in the form that can be streamed: first up, then only down.
 *
 * @param text the path as written
 * @param up how many levels it climbs first, or {@link #FROM_DOCUMENT}
 * @param end what it takes of the nodes that it reaches
 * @param alternative the path after a {@code |}, which has the same {@code up} and {@code end}
 */
public record NodePath(
        String text,
        int up,
        List<Step> steps,
        End end,
        @Nullable NodePath alternative) {
    public static final int FROM_DOCUMENT = -1;

    /** What a path takes of a node. */
    public enum End {
        NODE,
        /** {@code text()}: an element's text without that of its children. */
        OWN_TEXT,
        NAME,
        LOCAL_NAME
    }

    public NodePath(String text, int up, List<Step> steps, boolean ownText) {
        this(text, up, steps, ownText ? End.OWN_TEXT : End.NODE, null);
    }

    /** Any other JSON label that starts so is a key. */
    private static final Set<String> JSON_ATTRIBUTES = Set.of("@key", "@json_type", "@in_array");

    /**
     * Parses a path that has no alternatives, and ends at an element, an attribute or a text.
     *
     * @throws SchemaException if it is no XPath, or cannot be streamed
     */
    public static NodePath parse(String text) {
        NodePath path = parseForReading(text);
        if (path.alternative != null || path.endsInName()) {
            throw path.refusal("alternatives (|) and name() are for reading values. Name one element or attribute.");
        }
        return path;
    }

    /** Parses any path of the language. */
    public static NodePath parseForReading(String text) {
        return new PathParser(text).parse();
    }

    /** Parses a path that selects rows, which starts at the document even if it does not say so. */
    public static NodePath parseRows(String text) {
        return parse(text).asRows();
    }

    /** Returns this path from the document, and refuses it unless it ends at elements. */
    public NodePath asRows() {
        if (up > 0) {
            throw refusal("it climbs above the document. Start it with / or //.");
        }
        if (endsInAttribute() || end != End.NODE || steps.isEmpty()) {
            throw refusal("rows are elements. End it at an element, and ask for attributes as columns.");
        }
        return new NodePath(text, FROM_DOCUMENT, steps, end, alternative == null ? null : alternative.asRows());
    }

    /** Returns this path and each alternative to it. */
    public List<NodePath> branches() {
        return Stream.iterate(this, Objects::nonNull, NodePath::alternative).toList();
    }

    /** Returns whether a step picks a member of a type by its index, so that the path fits just one graph. */
    public boolean namesByIndex() {
        return steps.stream().flatMap(step -> step.filters().stream()).anyMatch(Step.Declared.class::isInstance);
    }

    public boolean ownText() {
        return end == End.OWN_TEXT;
    }

    public boolean endsInName() {
        return end == End.NAME || end == End.LOCAL_NAME;
    }

    /** Returns the way to a column or group, whose path is made of a schema's labels rather than of XPath. */
    public static NodePath ofLabels(String path, boolean json) {
        List<Step> steps = new ArrayList<>();
        for (String label : Labels.split(path)) {
            if (label.equals(".") || label.startsWith(".[")) {
                continue;
            }
            boolean attribute = label.startsWith("@") && (!json || JSON_ATTRIBUTES.contains(label));
            String name = attribute ? label.substring(1) : label;
            // Only XML has prefixes and subtypes in its labels, and only JSON has escapes.
            name = json ? name.replace("%00", "") : name.replaceFirst("\\[.*", "");
            int colon = json ? (name.equals("json:item") ? name.indexOf(':') : -1) : name.indexOf(':');
            String local = URLDecoder.decode(name.substring(colon + 1).replace("+", "%2B"), StandardCharsets.UTF_8);
            steps.add(Step.of(
                    attribute ? Step.Axis.ATTRIBUTE : Step.Axis.CHILD,
                    name.substring(0, Math.max(0, colon)),
                    label.equals("*") ? null : local,
                    List.of()));
        }
        return new NodePath(path, 0, steps, false);
    }

    /** Returns this path, continued by one that only leads down. */
    public NodePath then(NodePath below) {
        String joined = below.steps.isEmpty() ? text : steps.isEmpty() ? below.text : text + "/" + below.text;
        return new NodePath(
                joined, up, Stream.concat(steps.stream(), below.steps.stream()).toList(), below.end, null);
    }

    public boolean endsInAttribute() {
        return !steps.isEmpty() && steps.get(steps.size() - 1).axis() == Step.Axis.ATTRIBUTE;
    }

    /** Returns an error that says why this path is of no use. */
    public SchemaException refusal(String reason) {
        return refusal(text, reason);
    }

    public static SchemaException refusal(String text, String reason) {
        String shown = text.length() > 300 ? text.substring(0, 300) + "…" : text;
        return new SchemaException("Cannot use the path \"" + shown + "\": " + reason);
    }
}
