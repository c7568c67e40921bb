package dev.espalier.jdbc.internal.load;

import java.util.Map;

/**
 * What the catalog says about a table or view that a load made.
 *
 * @param load the name of the load that it belongs to
 * @param key the column that tells a row's source: its key, or the source's ordinal
 * @param parentKey the column of its parent's key, or empty
 * @param parent the table that its foreign key refers to, or that it continues; or empty
 * @param columns the type of each column, by name
 * @param draft the name that it has until its load is published, or empty
 * @param obsolete whether a committed load has replaced it, so that it is only left to be dropped
 */
record OwnedTable(
        String load,
        String name,
        Kind kind,
        String key,
        String parentKey,
        String parent,
        Map<String, String> columns,
        String draft,
        boolean obsolete) {
    enum Kind {
        GROUP,
        /** Further columns of a group that is too wide for one table, under the same keys. */
        OVERFLOW,
        REJECTS,
        VIEW
    }

    static OwnedTable ofView(String load, String name) {
        return new OwnedTable(load, name, Kind.VIEW, "", "", "", Map.of(), "", false);
    }

    boolean isTable() {
        return kind != Kind.VIEW;
    }

    boolean holdsGroup() {
        return kind == Kind.GROUP || kind == Kind.OVERFLOW;
    }

    /** Returns whether it is the table with a name, or continues that. */
    boolean isPartOf(String table) {
        return isTable() && table.equals(kind == Kind.OVERFLOW ? parent : name);
    }

    /** Returns the table that its foreign key refers to, or empty. */
    String referenced() {
        return kind == Kind.GROUP ? parent : "";
    }

    /** Returns the name that it has in the database now. */
    String currentName() {
        return draft.isEmpty() ? name : draft;
    }

    OwnedTable withDraft(String draft) {
        return new OwnedTable(load, name, kind, key, parentKey, parent, columns, draft, obsolete);
    }

    OwnedTable withColumns(Map<String, String> columns) {
        return new OwnedTable(load, name, kind, key, parentKey, parent, columns, draft, obsolete);
    }

    OwnedTable replaced() {
        return new OwnedTable(load, name, kind, key, parentKey, parent, columns, draft, true);
    }
}
