package dev.espalier.parse.internal.paths;

import dev.espalier.SchemaException;
import java.util.List;

/**
 * A path in the form that can be streamed: first up, then only down.
 *
 * @param text the path as written
 * @param up how many levels it climbs first, or {@link #FROM_DOCUMENT}
 */
public record Route(String text, int up, List<Step> steps) {
    public static final int FROM_DOCUMENT = -1;

    /**
     * Parses a path.
     *
     * @throws SchemaException if it is no XPath, or cannot be streamed
     */
    public static Route parse(String text) {
        return new RouteParser(text).parse();
    }

    /** Parses a path that selects rows, which starts at the document even if it does not say so. */
    public static Route parseRows(String text) {
        Route route = parse(text);
        if (route.up > 0) {
            throw route.refusal("it climbs above the document. Start it with / or //.");
        }
        if (route.endsInAttribute() || route.steps.isEmpty()) {
            throw route.refusal("rows are elements. End it at an element, and ask for attributes as columns.");
        }
        return new Route(text, FROM_DOCUMENT, route.steps);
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
