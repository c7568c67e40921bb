package dev.espalier.ledger;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import dev.espalier.sql.SqlType;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Notes how many digits the decimals of each column need, so that a store can start with columns that suit arithmetic
 * and widen them only for the values that come. A value that breaks its facets, or has more digits than any column of
 * the store, does not count: it is bad data. Not thread-safe.
 */
public final class DecimalDigits implements RowSink {
    /** The digits before and after the point. */
    private record Digits(int whole, int fraction) {
        static final Digits NONE = new Digits(0, 0);

        Digits max(Digits other) {
            return new Digits(Math.max(whole, other.whole), Math.max(fraction, other.fraction));
        }
    }

    private final int mostDigits;
    private final Map<List<String>, Digits> byColumn = new HashMap<>();

    /** Starts with no values, for a store whose columns have at most so many digits. */
    public DecimalDigits(int mostDigits) {
        this.mostDigits = mostDigits;
    }

    static boolean hasDecimals(Group group) {
        return group.columns().stream().anyMatch(DecimalDigits::isDecimal);
    }

    private static boolean isDecimal(Column column) {
        ValueType type = column.type().valueType();
        return type == ValueType.DECIMAL || type == ValueType.BIG_INTEGER;
    }

    /** Notes the values of some rows. */
    @Override
    public void accept(RowBatch batch) {
        List<Column> columns = batch.group().columns();
        for (int i = batch.nextColumn(0); i >= 0; i = batch.nextColumn(i + 1)) {
            Column column = columns.get(i);
            if (isDecimal(column)) {
                Digits most = Digits.NONE;
                for (int row = batch.nextValue(0, i); row >= 0; row = batch.nextValue(row + 1, i)) {
                    BigDecimal value = requireNonNull(batch.getDecimal(row, i));
                    if (value.scale() > most.fraction || value.precision() - value.scale() > most.whole) {
                        most = most.max(digitsOf(value, column.type()));
                    }
                }
                byColumn.merge(List.of(batch.group().name(), column.name()), most, Digits::max);
            }
        }
    }

    /** Notes a value that a column has already. */
    public void addStored(Group group, Column column, BigDecimal value) {
        byColumn.merge(
                List.of(group.name(), column.name()), digitsOf(value, DataType.of(ValueType.DECIMAL)), Digits::max);
    }

    private Digits digitsOf(BigDecimal value, DataType type) {
        BigDecimal number = value.stripTrailingZeros();
        Digits digits = new Digits(
                number.signum() == 0 ? 0 : Math.max(0, number.precision() - number.scale()),
                Math.max(0, number.scale()));
        int total = digits.whole + digits.fraction;
        boolean valid = total <= mostDigits
                && (type.length() == DataType.UNBOUNDED || digits.whole <= type.length() - type.scale())
                && (type.precision() == DataType.UNBOUNDED || total <= type.precision())
                && (type.scale() == DataType.UNBOUNDED || digits.fraction <= type.scale());
        return valid ? digits : Digits.NONE;
    }

    /**
     * Returns the type that is nearest to a numeric one and holds all the values of a column. That is text if they need
     * more digits before and after the point together than a column can have.
     */
    public SqlType fit(Group group, Column column, SqlType start) {
        if (!start.isDecimal() || start.equals(SqlType.ANY_NUMBER)) {
            return start;
        }
        Digits needed = byColumn.getOrDefault(List.of(group.name(), column.name()), Digits.NONE);
        if (needed.whole + needed.fraction > mostDigits) {
            return SqlType.of(DataType.STRING);
        }
        int scale = Math.max(needed.fraction, Math.min(start.scale(), mostDigits - needed.whole));
        int whole = Math.max(needed.whole, Math.min(start.size() - start.scale(), mostDigits - scale));
        return new SqlType(start.name(), whole + scale, scale);
    }

    @Override
    public boolean keepsBatches() {
        return false;
    }
}
