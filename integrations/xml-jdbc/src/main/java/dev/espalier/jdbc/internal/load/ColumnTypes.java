package dev.espalier.jdbc.internal.load;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.ledger.DecimalDigits;
import dev.espalier.ledger.Evolution;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlTable;
import dev.espalier.sql.SqlType;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses the type of each column from what the schema says, what the values need and what the column is now. */
final class ColumnTypes {
    private static final SqlType TEXT = SqlType.of(DataType.STRING);
    private static final Pattern TEXTS = Pattern.compile("(?i)CHAR|TEXT|CLOB");
    private static final Pattern EXACT_NUMBERS = Pattern.compile("(?i)INT|NUMERIC|DECIMAL");

    /**
     * The type of a column.
     *
     * @param spelled what the database has for it
     * @param keepsValues whether the column that is there, if any, can get this type with its values in it
     */
    record Choice(SqlType type, String spelled, boolean keepsValues) {}

    /** A column that is there, with the type of the values that it was made for. */
    private record Existing(String table, String spelled, DataType values) {}

    private final Dialect dialect;
    private final Sql sql;
    private final @Nullable HierarchicalSchema earlier;
    private final Evolution evolution;
    private final DecimalDigits digits;
    private final Map<String, Map<String, SqlType>> realTypes = new HashMap<>();

    ColumnTypes(Dialect dialect, @Nullable HierarchicalSchema earlier, Evolution evolution, DecimalDigits digits) {
        this.dialect = dialect;
        this.sql = dialect.sql();
        this.earlier = earlier;
        this.evolution = evolution;
        this.digits = digits;
    }

    /** Returns a table with the sizes that its decimal columns really have, which format 1 could record wrongly. */
    OwnedTable asItIs(OwnedTable table) throws SQLException {
        Map<String, String> columns = new LinkedHashMap<>(table.columns());
        for (Map.Entry<String, String> column : columns.entrySet()) {
            if (hasDigits(column.getValue())) {
                column.setValue(digitsOf(table.name(), column.getKey()).toString());
            }
        }
        return table.withColumns(columns);
    }

    private static boolean hasDigits(String spelled) {
        return spelled.matches("NUMERIC\\(\\d+,\\d+\\)");
    }

    private SqlType digitsOf(String table, String column) throws SQLException {
        if (!realTypes.containsKey(table)) {
            realTypes.put(table, sql.columnsOf(table));
        }
        SqlType real =
                Objects.requireNonNull(realTypes.getOrDefault(table, Map.of()).get(column));
        return real.size() <= 0 ? SqlType.ANY_NUMBER : new SqlType("NUMERIC", real.size(), real.scale());
    }

    /** Returns the choice for each column of a group, which may be in some tables already. */
    Map<String, Choice> choose(SqlTable table, List<OwnedTable> old) throws SQLException {
        Map<String, DataType> before = new HashMap<>();
        if (earlier != null) {
            earlier.findGroup(table.group().name())
                    .ifPresent(group -> SqlTable.of(group)
                            .columns()
                            .forEach(column -> before.put(column.name(), valuesOf(column))));
        }
        Map<String, Choice> choices = new HashMap<>();
        for (SqlColumn column : table.columns()) {
            Existing existing = null;
            for (OwnedTable part : old) {
                String spelled = part.columns().get(column.name());
                if (spelled != null) {
                    existing = new Existing(part.name(), spelled, before.getOrDefault(column.name(), valuesOf(column)));
                }
            }
            choices.put(column.name(), choose(table.group(), column, existing));
        }
        return choices;
    }

    private static DataType valuesOf(SqlColumn column) {
        return column.holdsOffset() ? DataType.STRING : column.source().type();
    }

    private Choice choose(Group group, SqlColumn column, @Nullable Existing existing) throws SQLException {
        SqlType type = dialect.fit(column);
        boolean widens = existing != null && valuesOf(column).includes(existing.values());
        if (type.isDecimal()) {
            type = existing != null && widens
                    ? grown(group, column, existing, type)
                    : fit(group, column.source(), type);
        }
        String spelled = dialect.spell(type);
        if (existing == null || spelled.equals(existing.spelled())) {
            return new Choice(type, spelled, true);
        }
        boolean keepsValues = widens
                && (bothAre(TEXTS, spelled, existing.spelled()) || bothAre(EXACT_NUMBERS, spelled, existing.spelled()));
        boolean anyColumnWillDo =
                dialect.widen(existing.table(), column.name(), spelled).isEmpty();
        return new Choice(type, keepsValues && anyColumnWillDo ? existing.spelled() : spelled, keepsValues);
    }

    private static boolean bothAre(Pattern family, String one, String other) {
        return family.matcher(one).find() && family.matcher(other).find();
    }

    private SqlType fit(Group group, Column column, SqlType start) {
        SqlType fitted = digits.fit(group, column, start);
        return fitted.scale() > dialect.mostScale() ? TEXT : fitted;
    }

    /** A decimal column is left as it is for as long as the values fit. */
    private SqlType grown(Group group, SqlColumn column, Existing existing, SqlType usual) throws SQLException {
        if (TEXTS.matcher(existing.spelled()).find()) {
            return TEXT;
        }
        if (!hasDigits(existing.spelled())) {
            return fit(group, column.source(), usual);
        }
        SqlType now = digitsOf(existing.table(), column.name());
        SqlType start = valuesOf(column).equals(existing.values()) ? now : usual;
        if (evolution == Evolution.NONE || fit(group, column.source(), start).equals(now)) {
            return now;
        }
        if (usual.equals(SqlType.ANY_NUMBER)) {
            return usual;
        }
        String name = sql.quote(column.name());
        sql.forEach(
                "SELECT DISTINCT " + name + " FROM " + sql.quote(existing.table()) + " WHERE " + name + " IS NOT NULL",
                row -> digits.addStored(group, column.source(), row.getBigDecimal(1)));
        SqlType fitted = fit(group, column.source(), start);
        return fitted.isText() && evolution != Evolution.ALL ? now : fitted;
    }
}
