package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlType;
import java.util.List;

/** DuckDB: one process writes, everything is one transaction, and rows go in through appenders. */
final class DuckDb extends KnownDialect {
    DuckDb(Sql sql) {
        super(sql);
    }

    @Override
    public SqlType fit(SqlType type) {
        return type.within38Digits();
    }

    @Override
    public String spell(SqlType type) {
        // Its times have microseconds, and TIME takes no size.
        return type.name().startsWith("TIME") ? type.name() : type.toString();
    }

    @Override
    public boolean rollsBackDefinitions() {
        return true;
    }

    @Override
    public RowWriter writer(List<Target> targets) {
        return new Appenders(sql);
    }
}
