package dev.espalier.schema;

/**
 * One difference that an update makes.
 *
 * @param kind what changed
 * @param path the XPath of the content, at the place nearest the root where its group occurs
 * @param description a sentence that names the group and column, without a full stop
 * @param breaking whether a program, query or table made for the old schema may fail or read less
 */
public record SchemaChange(Kind kind, String path, String description, boolean breaking) {
    /** The kinds of change. */
    public enum Kind {
        /** There is a new group. Its columns are not listed. */
        GROUP_ADDED,
        /** A group is gone. Its columns are listed only if they moved. */
        GROUP_REMOVED,
        /** The rows of a group now also come from another place, or no longer do. */
        PLACE_CHANGED,
        /** There is a new column in a group that was there before. */
        COLUMN_ADDED,
        /** A column is gone, and so is its content. */
        COLUMN_REMOVED,
        /** The content of a column is now in another group, or under another name. */
        COLUMN_MOVED,
        /** A column has another type. Only a smaller size of the same type breaks nothing. */
        TYPE_CHANGED,
        /** An element that occurred at most once can now repeat. */
        NOW_REPEATS,
        /** The usual order of an element's children is another, so rows that were flattened before build in that order. */
        ORDER_CHANGED,
        /** Nothing moves, but rows that were flattened before would now be flattened, or built, in another way. */
        NOTATION_CHANGED,
        /** A selection, exclusion, name or type that the user gave was dropped, because it no longer fits its path. */
        SHAPING_DROPPED
    }

    /** Returns the description and the path, marked if the change is breaking. */
    @Override
    public String toString() {
        return (breaking ? "BREAKING: " : "") + description + " (" + path + ")";
    }
}
