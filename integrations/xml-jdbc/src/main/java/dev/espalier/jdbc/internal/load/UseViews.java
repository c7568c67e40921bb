package dev.espalier.jdbc.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Gives each use of a shared group that has rows a SQL view, named after its parent and its path. */
final class UseViews {
    private static final int LONGEST_NAME = 54;

    private final Dialect dialect;
    private final Sql sql;
    private final LoadCatalog catalog;
    private final String load;
    private final List<Group> groups;

    UseViews(Dialect dialect, String load, List<Group> groups) {
        this.dialect = dialect;
        this.sql = dialect.sql();
        this.catalog = new LoadCatalog(dialect);
        this.load = load;
        this.groups = groups;
    }

    /** Makes the views that are missing, if they are wanted now or were before. */
    void update(boolean wanted) throws SQLException {
        List<OwnedTable> entries = new ArrayList<>(catalog.tables(load));
        List<OwnedTable> views =
                entries.stream().filter(entry -> !entry.isTable()).toList();
        if (!wanted && views.isEmpty()) {
            return;
        }
        Set<String> existing = sql.tables();
        Set<String> taken = sql.tablesIgnoringCase();
        views.forEach(view -> taken.remove(view.name()));
        List<String> statements = new ArrayList<>();
        for (Group group : groups) {
            for (Map.Entry<String, String> view : viewsOf(group, taken).entrySet()) {
                OwnedTable entry = OwnedTable.ofView(load, view.getKey());
                if (!entries.contains(entry)) {
                    entries.add(entry);
                }
                if (!existing.contains(view.getKey())) {
                    statements.add("CREATE VIEW " + sql.quote(view.getKey()) + " AS " + view.getValue());
                }
            }
        }
        // The catalog comes first, so that a view is known to be ours even if its creation commits.
        catalog.write(load, entries);
        sql.execute(statements);
    }

    /** Returns the query of each use that has rows, by name. Every use is named, so names do not depend on the rows. */
    private Map<String, String> viewsOf(Group group, Set<String> taken) throws SQLException {
        List<Column> telling = group.columns().stream()
                .filter(column -> column.role() == Column.Role.PARENT_GROUP || column.role() == Column.Role.PATH)
                .toList();
        if (telling.isEmpty()) {
            return Map.of();
        }
        String from = " FROM " + sql.quote(group.name());
        List<String> populated =
                sql.query("SELECT DISTINCT " + sql.quote(telling.stream().map(Column::name)) + from, row -> {
                    StringJoiner condition = new StringJoiner(" AND ");
                    for (int i = 0; i < telling.size(); i++) {
                        condition.add(equality(telling.get(i), Objects.toString(row.getString(i + 1), "")));
                    }
                    return condition.toString();
                });
        Map<String, String> views = new LinkedHashMap<>();
        for (Group.Place place : group.places()) {
            String parent = place.parent();
            if (parent != null) {
                String name = nameOf(parent + "_" + place.path(), taken);
                String condition = telling.stream()
                        .map(column -> equality(column, column.role() == Column.Role.PATH ? place.path() : parent))
                        .collect(Collectors.joining(" AND "));
                if (populated.contains(condition)) {
                    views.put(name, "SELECT *" + from + " WHERE " + condition);
                }
            }
        }
        return views;
    }

    private String equality(Column column, String value) {
        return sql.quote(column.name()) + " = " + dialect.literal(value);
    }

    private static String nameOf(String use, Set<String> taken) {
        String whole = use.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|[^\\p{L}\\d]+", "_")
                .toLowerCase(Locale.ROOT);
        String name = whole;
        while (name.getBytes(UTF_8).length > LONGEST_NAME) {
            name = name.substring(name.offsetByCodePoints(0, 1));
        }
        String unique =
                name.equals(whole) && !taken.contains(name) ? name : name + "_" + Integer.toHexString(use.hashCode());
        taken.add(unique);
        return unique;
    }
}
