package dev.espalier.jdbc.internal.load;

import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.jdbc.internal.db.Dialect;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Names whatever of the user's own is in the way of a load, before anything is changed. */
final class Obstacles {
    private final Dialect dialect;
    private final String load;
    private final Set<String> ours = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** @param loaded the tables and views that the load has so far */
    Obstacles(Dialect dialect, String load, List<OwnedTable> loaded) {
        this.dialect = dialect;
        this.load = load;
        loaded.forEach(table -> ours.add(table.name()));
    }

    /** @param taken the names of other tables, ignoring case. It gets this one. */
    void toCreating(String table, Set<String> taken) {
        if (!taken.add(table)) {
            throw new SchemaException("The database already has a table \"" + table + "\" that no load of \"" + load
                    + "\" created, and it is left alone. Rename the group" + Setting.RENAME.hint()
                    + ", or load into another database or database schema.");
        }
    }

    void toAltering(TableDesign design) throws SQLException {
        String table = design.wanted().name();
        if (!design.added().isEmpty()) {
            Set<String> present = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            present.addAll(dialect.sql().columnsOf(table).keySet());
            for (String column : design.added()) {
                if (present.contains(column)) {
                    throw inTheWay("column \"" + column + "\"", "\"" + table + "\" needs one of that name", "Rename");
                }
            }
        }
        for (String column : design.dropped()) {
            requireNoView("the column \"" + column + "\" must leave \"" + table + "\"", table, column);
        }
    }

    void toDropping(OwnedTable table, boolean madeAnew) throws SQLException {
        String why = "the table \"" + table.name() + "\" must go";
        for (String column : dialect.sql().columnsOf(table.name()).keySet()) {
            if (!table.columns().containsKey(column)) {
                throw inTheWay("column \"" + column + "\"", why, "Move");
            }
        }
        for (String referrer : new TableDefinitions(dialect).referrersOf(table.name())) {
            if (!ours.contains(referrer)) {
                throw inTheWay("foreign key in \"" + referrer + "\"", why, "Drop");
            }
        }
        if (!(madeAnew && dialect.bindsViewsLate())) {
            requireNoView(why, table.name(), table.name());
        }
    }

    private void requireNoView(String why, String table, String name) throws SQLException {
        for (Map.Entry<String, String> view : dialect.views().entrySet()) {
            if (!ours.contains(view.getKey()) && mentions(view.getValue(), table) && mentions(view.getValue(), name)) {
                throw inTheWay("view \"" + view.getKey() + "\"", why, "Drop or change");
            }
        }
    }

    private static boolean mentions(String query, String name) {
        return Pattern.compile("(?iU)\\b" + Pattern.quote(name) + "\\b")
                .matcher(query)
                .find();
    }

    private static SchemaException inTheWay(String what, String why, String remedy) {
        return new SchemaException("Your " + what + " is in the way, since " + why + ". Nothing was changed. " + remedy
                + " it, and load again.");
    }
}
