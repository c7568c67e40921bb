package dev.espalier;

/**
 * A column of a {@link Group}.
 *
 * @param name unique in its group, ignoring case
 * @param type the type of its cells
 * @param role whether it holds the document's data or is generated
 * @param path the XPath of its content from the row's element, such as {@code Cdtr/Nm}, {@code @Ccy} or {@code .};
 *     empty if it has none
 * @param description the schema's documentation, or empty
 */
public record Column(String name, DataType type, Role role, String path, String description) {
    /** What a column is for. The names given are those of the default naming. */
    public enum Role {
        /** {@code _id}: the source's ordinal × 2³² plus the row's ordinal in that source, by start tag, from 1. */
        ID,
        /** {@code _parent_id}: the {@code _id} of the parent row. */
        PARENT_ID,
        /** {@code _order}: the position among siblings of the same name, from 1. */
        ORDER,
        /** {@code _parent_group}: the parent row's group, where a group is reached from several places. */
        PARENT_GROUP,
        /** {@code _path}: the path from the parent row's element, where a group is reached from several places. */
        PATH,
        /** {@code _type}: the element's {@code xsi:type}, where it can vary. */
        TYPE,
        /** {@code _source}: the name of the file or message, on root rows. */
        SOURCE,
        /** Text or an attribute of the document. */
        DATA,
        /** {@code _shape}: what the cells cannot tell, such as nil against missing. Usually null. */
        SHAPE
    }

    /** Returns a data column that belongs to no document. */
    public static Column of(String name, ValueType type) {
        return new Column(name, DataType.of(type), Role.DATA, "", "");
    }

    /** Returns whether Espalier makes the column's values up, rather than reading them. */
    public boolean isGenerated() {
        return role != Role.DATA;
    }
}
