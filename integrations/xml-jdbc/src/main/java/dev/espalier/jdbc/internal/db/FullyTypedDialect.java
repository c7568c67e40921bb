package dev.espalier.jdbc.internal.db;

import dev.espalier.sql.SqlType;
import org.jspecify.annotations.Nullable;

/** A database that takes the types and comments of {@link dev.espalier.sql.SqlTable} as they are. */
abstract class FullyTypedDialect extends Dialect {
    /** PostgreSQL's limit, which is below H2's. */
    private static final int MOST_DIGITS = 1_000;

    FullyTypedDialect(Sql sql) {
        super(sql);
    }

    @Override
    public int mostDigits() {
        return MOST_DIGITS;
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
    @Nullable
    Objection objectionTo(SqlType type) {
        return null;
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
