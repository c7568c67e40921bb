package dev.espalier.jdbc.internal.db;

import dev.espalier.EspalierException;
import dev.espalier.sql.SqlType;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses among the types that a driver says its database has. A value that none of them holds exactly is text. */
final class OfferedTypes {
    private static final int LONG_ENOUGH = 1 << 24;
    private static final int MICROSECONDS = 6;
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private record Offer(String name, long size, int scale, boolean takesSize) {}

    private final Map<Integer, Offer> offers = new HashMap<>();

    OfferedTypes(DatabaseMetaData database) throws SQLException {
        try (ResultSet types = database.getTypeInfo()) {
            while (types.next()) {
                String name = types.getString("TYPE_NAME");
                int code = types.getInt("DATA_TYPE");
                long size = types.getLong("PRECISION");
                boolean takesSize =
                        Objects.toString(types.getString("CREATE_PARAMS"), "").length() > 0;
                // The closest match for each kind is listed first.
                offers.putIfAbsent(code, new Offer(name, size, types.getInt("MAXIMUM_SCALE"), takesSize));
            }
        }
    }

    String spell(SqlType type) {
        return exact(type).orElseGet(this::text);
    }

    boolean storesAsText(SqlType type) {
        return exact(type).isEmpty();
    }

    private Optional<String> exact(SqlType type) {
        return switch (type.name()) {
            case "VARCHAR" ->
                offer(Types.VARCHAR)
                        .filter(offer -> type.size() > 0 && type.size() <= offer.size())
                        .map(offer -> type.toString());
            case "BOOLEAN" -> offer(Types.BOOLEAN, Types.BIT).map(Offer::name);
            case "INTEGER", "BIGINT" -> Optional.of(offers.containsKey(Types.BIGINT) ? type.name() : "NUMERIC(19)");
            case "NUMERIC" ->
                offer(Types.NUMERIC, Types.DECIMAL)
                        .filter(offer -> offer.size() > DIGITS_OF_A_DOUBLE && type.size() <= offer.size())
                        .map(offer -> type.toString());
            case "REAL", "DOUBLE PRECISION" -> offer(Types.DOUBLE).map(Offer::name);
            case "DATE" ->
                withMicroseconds(Types.TIMESTAMP)
                        .flatMap(exact -> offer(Types.DATE))
                        .map(Offer::name);
            case "TIME" -> withMicroseconds(Types.TIME);
            case "TIMESTAMP" -> withMicroseconds(Types.TIMESTAMP);
            default -> Optional.of(longest(Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB));
        };
    }

    private Optional<String> withMicroseconds(int code) {
        return offer(code)
                .filter(offer -> offer.takesSize() && offer.scale() >= MICROSECONDS)
                .map(offer -> offer.name() + "(" + MICROSECONDS + ")");
    }

    private String text() {
        return longest(Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB);
    }

    private String longest(int... codes) {
        Offer offer = among(codes)
                .filter(one -> one.size() >= LONG_ENOUGH)
                .findFirst()
                .or(() -> among(codes).max(Comparator.comparingLong(Offer::size)))
                .orElseThrow(() -> new EspalierException("The database has no type for long text or bytes"));
        boolean needsSize =
                offer.takesSize() && offer.name().toUpperCase(Locale.ROOT).startsWith("VAR");
        return needsSize ? offer.name() + "(" + offer.size() + ")" : offer.name();
    }

    private Optional<Offer> offer(int... codes) {
        return among(codes).findFirst();
    }

    private Stream<Offer> among(int... codes) {
        return IntStream.of(codes).mapToObj(offers::get).filter(Objects::nonNull);
    }
}
