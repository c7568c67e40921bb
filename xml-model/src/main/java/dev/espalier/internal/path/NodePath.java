package dev.espalier.internal.path;

import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Labels;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A path in the form that can be streamed: first up, then only down.
 *
 * @param text the path as written
 * @param up how many levels it climbs first, or {@link #FROM_DOCUMENT}
 * @param ownText whether it ends in {@code text()}: the element's text without that of its children
 */
public record NodePath(String text, int up, List<Step> steps, boolean ownText) {
    public static final int FROM_DOCUMENT = -1;

    /** Any other JSON label that starts so is a key. */
    private static final Set<String> JSON_ATTRIBUTES = Set.of("@key", "@json_type", "@in_array");

    /**
     * Parses a path.
     *
     * @throws SchemaException if it is no XPath, or cannot be streamed
     */
    public static NodePath parse(String text) {
        return new PathParser(text).parse();
    }

    /** Parses a path that selects rows, which starts at the document even if it does not say so. */
    public static NodePath parseRows(String text) {
        NodePath route = parse(text);
        if (route.up > 0) {
            throw route.refusal("it climbs above the document. Start it with / or //.");
        }
        if (route.endsInAttribute() || route.ownText || route.steps.isEmpty()) {
            throw route.refusal("rows are elements. End it at an element, and ask for attributes as columns.");
        }
        return new NodePath(text, FROM_DOCUMENT, route.steps, false);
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
                joined, up, Stream.concat(steps.stream(), below.steps.stream()).toList(), below.ownText);
    }

    public boolean endsInAttribute() {
        return !steps.isEmpty() && steps.get(steps.size() - 1).axis() == Step.Axis.ATTRIBUTE;
    }

    /** Returns an error that says why this path is of no use. */
    public SchemaException refusal(String reason) {
        return refusal(text, reason);
    }

    static SchemaException refusal(String text, String reason) {
        String shown = text.length() > 300 ? text.substring(0, 300) + "…" : text;
        return new SchemaException("Cannot use the path \"" + shown + "\": " + reason);
    }
}
