package dev.espalier.jdbc.internal.load;

import java.util.Map;

/**
 * What the books say about a table or view that a load made.
 *
 * @param load the name of the load that it belongs to
 * @param key the column that tells a row's source: its key, or {@link Target#ORDINAL}
 * @param parentKey the column of its parent's key, or empty
 * @param parent the table that its foreign key refers to, or empty
 * @param columns the type of each column, by name
 * @param draft the name that it has until its load is published, or empty
 * @param obsolete whether a committed load has replaced it, so that it is only left to be dropped
 */
record Entry(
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
        REJECTS,
        VIEW
    }

    static Entry ofView(String load, String name) {
        return new Entry(load, name, Kind.VIEW, "", "", "", Map.of(), "", false);
    }

    boolean isTable() {
        return kind != Kind.VIEW;
    }

    /** Returns the name that it has in the database now. */
    String currentName() {
        return draft.isEmpty() ? name : draft;
    }

    Entry withDraft(String draft) {
        return new Entry(load, name, kind, key, parentKey, parent, columns, draft, obsolete);
    }

    Entry replaced() {
        return new Entry(load, name, kind, key, parentKey, parent, columns, draft, true);
    }
}
