package dev.espalier;

import java.io.Serializable;

/**
 * A place in a document or a schema.
 *
 * @param source the name of the {@link Source}
 * @param line from 1, or 0 when unknown
 * @param column from 1, or 0 when unknown
 * @param path the XPath of the content, or empty when unknown
 */
public record Location(String source, long line, long column, String path) implements Serializable {
    /** Returns a location that names only the source. */
    public static Location of(String source) {
        return new Location(source, 0, 0, "");
    }

    /** Returns this location with the given XPath. */
    public Location withPath(String path) {
        return new Location(source, line, column, path);
    }

    /** Returns {@code source:line:column}, without the parts that are unknown. */
    @Override
    public String toString() {
        return source + (line > 0 ? ":" + line : "") + (line > 0 && column > 0 ? ":" + column : "");
    }
}
