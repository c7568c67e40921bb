package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlType;

/** A database that takes the types and comments of {@link SqlTable} as they are. */
abstract class KnownDialect extends Dialect {
    KnownDialect(Sql sql) {
        super(sql);
    }

    @Override
    public String spell(SqlType type) {
        return type.toString();
    }

    @Override
    boolean storesAsText(SqlType type) {
        return false;
    }

    @Override
    boolean holds(Number number) {
        return true;
    }

    @Override
    public boolean takesComments() {
        return true;
    }

    @Override
    public String limit(int rows) {
        return " FETCH FIRST " + rows + " ROWS ONLY";
    }
}
