package dev.espalier.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.espalier.Source;
import dev.espalier.jdbc.LoadReport;
import dev.espalier.jdbc.Loader;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.sql.SqlTable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import tools.jackson.dataformat.xml.XmlMapper;

/**
 * Times the way from an empty database schema to committed tables of payments with their keys and indexes, on the
 * server that {@code ESPALIER_POSTGRES_URL} names. The peers fill the same tables with the same rows, both with the keys
 * in place and, at their best, adding them afterwards as the loader does.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms2g", "-Xmx2g"})
@Warmup(iterations = 3)
@Measurement(iterations = 5)
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class PostgresBenchmark {
    /** When a peer makes the keys and indexes. */
    @State(Scope.Benchmark)
    public static class Keys {
        @Param({"first", "last"})
        public String keys;
    }

    @FunctionalInterface
    private interface Filling {
        void run() throws SQLException, IOException;
    }

    @Param("88")
    public int megabytes;

    private final String schemaName = "espalier_" + UUID.randomUUID().toString().replace("-", "");
    private final XmlMapper jackson = Peers.jacksonOnAalto();
    private final Map<String, byte[]> csv = new LinkedHashMap<>();
    private Connection connection;
    private byte[] document;
    private List<SqlTable> tables;
    private Loader loader;
    private List<String> expected;

    @Setup
    public void prepare() throws SQLException, IOException {
        String url = requireNonNull(
                System.getenv("ESPALIER_POSTGRES_URL"), "Set ESPALIER_POSTGRES_URL, or run under .ci/postgres");
        Properties settings = new Properties();
        settings.setProperty("reWriteBatchedInserts", "true");
        settings.setProperty("currentSchema", schemaName);
        connection = DriverManager.getConnection(url, settings);
        document = Workload.PAYMENTS.document(megabytes * 1_000_000, true, 1);
        HierarchicalSchema schema = Workload.PAYMENTS.schema();
        tables = SqlTable.of(schema.groups());
        loader = Loader.of(schema);
        emptySchema();
        espalier();
        for (SqlTable table : tables) {
            ByteArrayOutputStream rows = new ByteArrayOutputStream();
            copies().copyOut("COPY " + table.group().name() + " TO STDOUT (FORMAT csv)", rows);
            csv.put(table.group().name(), rows.toByteArray());
        }
        expected = digest();
    }

    @Setup(Level.Iteration)
    public void emptySchema() throws SQLException {
        execute("DROP SCHEMA IF EXISTS " + schemaName + " CASCADE; CREATE SCHEMA " + schemaName);
    }

    @Benchmark
    public LoadReport espalier() {
        return loader.load(connection, List.of(Source.of(document)));
    }

    @Benchmark
    public void copyFromReadyCsv(Keys when) throws SQLException, IOException {
        fill(when, () -> {
            for (Map.Entry<String, byte[]> table : csv.entrySet()) {
                copies().copyIn(
                                "COPY " + table.getKey() + " FROM STDIN (FORMAT csv)",
                                new ByteArrayInputStream(table.getValue()));
            }
        });
    }

    @Benchmark
    public void jacksonAndBatchedInserts(Keys when) throws SQLException, IOException {
        fill(
                when,
                () -> new PaymentInserts(connection, tables).insert(jackson.readValue(document, Peers.Payments.class)));
    }

    private void fill(Keys when, Filling filling) throws SQLException, IOException {
        connection.setAutoCommit(false);
        for (SqlTable table : tables) {
            execute(table.create().replace(" PRIMARY KEY", ""));
        }
        if (when.keys.equals("first")) {
            addKeys();
        }
        filling.run();
        if (when.keys.equals("last")) {
            addKeys();
        }
        connection.setAutoCommit(true);
    }

    private void addKeys() throws SQLException {
        for (SqlTable table : tables) {
            execute("ALTER TABLE " + table.group().name() + " ADD PRIMARY KEY (_id)");
            for (String statement : Stream.concat(table.parentIndex().stream(), table.foreignKey().stream())
                    .toList()) {
                execute(statement);
            }
        }
    }

    @TearDown(Level.Iteration)
    public void checkRows() throws SQLException {
        if (!digest().equals(expected)) {
            throw new IllegalStateException("The tables hold " + digest() + ", not " + expected);
        }
    }

    private List<String> digest() throws SQLException {
        List<String> sums = new ArrayList<>();
        for (SqlTable table : tables) {
            try (Statement statement = connection.createStatement();
                    ResultSet sum = statement.executeQuery("SELECT count(*) || ' ' || sum(_id) FROM "
                            + table.group().name())) {
                sum.next();
                sums.add(sum.getString(1));
            }
        }
        return sums;
    }

    @TearDown
    public void close() throws SQLException {
        execute("DROP SCHEMA " + schemaName + " CASCADE");
        connection.close();
    }

    private CopyManager copies() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
