package dev.espalier;

import java.io.Serializable;

/**
 * One way in which a document is not valid against its XSD.
 *
 * @param location when reading, the source, the line and column of the element's start tag, and the path; when
 *     building, the path, and as its source the table, row and column
 * @param reason what is wrong
 */
public record Fault(Location location, String reason) implements Serializable {
    /** Returns the location and the reason. */
    @Override
    public String toString() {
        return location + ": " + reason;
    }
}
