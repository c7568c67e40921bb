package dev.espalier.jdbc;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.Location;
import dev.espalier.Source;
import dev.espalier.jdbc.internal.db.Dialect;
import dev.espalier.jdbc.internal.db.Failures;
import dev.espalier.jdbc.internal.db.RowWriter;
import dev.espalier.jdbc.internal.db.Sql;
import dev.espalier.jdbc.internal.db.Target;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import dev.espalier.sql.SqlColumn;
import dev.espalier.sql.SqlTable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Collects rows on disk and writes each group as a Parquet file, with the columns and exact types of its {@link
 * SqlTable}. It needs DuckDB's driver on the class path, and downloads nothing. Not thread-safe.
 *
 * <pre>{@code
 * try (ParquetSink sink = ParquetSink.open(temporaryFolder)) {
 *     flattener.flatten(sources, sink);
 *     sink.groups().forEach(group -> sink.write(group, out.resolve(group.name() + ".parquet")));
 * }
 * }</pre>
 *
 * <p>A value that its column would round or cut is a {@link DataException}. The rows of aborted sources are left out.
 * After a failure to write, it can only be closed.
 */
public final class ParquetSink implements RowSink, AutoCloseable {
    private static final int NO_SOURCE = -1;

    private final Path scratch;
    private final Dialect dialect;
    private final RowWriter writer;
    private final Map<Group, Target> targets = new LinkedHashMap<>();
    private final Map<Group, ParquetBudget> budgets = new HashMap<>();
    private final List<Integer> aborted = new ArrayList<>();
    private String source = "";
    private int ordinal = NO_SOURCE;

    private ParquetSink(Path scratch, Connection connection) throws SQLException {
        this.scratch = scratch;
        this.dialect = Dialect.of(connection);
        // Otherwise a column without nulls is marked as required, and files of two runs differ in their schemas.
        dialect.sql().execute("SET disabled_optimizers = 'statistics_propagation'");
        // Unlike a URL, a literal takes any path.
        dialect.sql().execute("SET temp_directory = " + literal(scratch.resolve("spill")));
        dialect.sql()
                .execute("ATTACH " + literal(scratch.resolve("rows.duckdb"))
                        + " AS collected (RECOVERY_MODE no_wal_writes, BLOCK_SIZE 16384, ROW_GROUP_SIZE "
                        + ParquetBudget.STORED_TOGETHER + ")");
        dialect.sql().execute("USE collected");
        dialect.sql().execute("PRAGMA disable_checkpoint_on_shutdown");
        // Nothing is ever committed. A commit may start a checkpoint, which goes over every column of every table.
        connection.setAutoCommit(false);
        this.writer = dialect.writer(List.of());
    }

    /** Starts a sink that keeps its rows in a new folder inside this one, until it is closed. */
    public static ParquetSink open(Path folder) {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("memory_limit", ParquetBudget.USUAL_MEMORY + "B");
        Connection connection = Databases.connect("jdbc:duckdb:", settings);
        try {
            return new ParquetSink(Files.createTempDirectory(folder, "parquet-"), connection);
        } catch (IOException e) {
            throw closing(connection, EspalierException.io("write", folder, e));
        } catch (SQLException e) {
            throw closing(connection, Failures.of("collect rows in " + folder, e));
        }
    }

    private static EspalierException closing(Connection connection, EspalierException failure) {
        try {
            connection.close();
        } catch (SQLException also) {
            failure.addSuppressed(also);
        }
        return failure;
    }

    private static String literal(Path path) {
        return Sql.literal(path.toAbsolutePath().toString());
    }

    @Override
    public void begin(Source source, int ordinal) {
        this.source = source.name();
        this.ordinal = ordinal;
    }

    @Override
    public void accept(RowBatch batch) {
        try {
            Target target = targetOf(batch.group());
            writer.write(target, batch, ordinal);
            budgetOf(target).add(batch);
        } catch (DataException misfit) {
            throw new DataException(Location.of(source), misfit.reason());
        } catch (SQLException e) {
            throw Failures.of("collect the rows of \"" + batch.group().name() + "\"", e);
        }
    }

    private ParquetBudget budgetOf(Target target) {
        return budgets.computeIfAbsent(
                target.table().group(),
                group -> new ParquetBudget(target.table().columns().size()));
    }

    /** The tables have no keys, whose indexes would grow in memory. */
    private Target targetOf(Group group) throws SQLException {
        Target target = targets.get(group);
        if (target == null) {
            target = new Target("t" + targets.size(), SqlTable.of(group).retyped(dialect::fit), false);
            StringJoiner create = new StringJoiner(", ", "CREATE TABLE " + target.name() + " (", ")");
            for (SqlColumn column : target.table().columns()) {
                create.add(SqlTable.quote(column.name()) + " " + dialect.spell(column.type()));
            }
            if (target.hasOrdinal()) {
                create.add(Target.ORDINAL + " INTEGER");
            }
            dialect.sql().execute(create.toString());
            targets.put(group, target);
        }
        return target;
    }

    @Override
    public void commit(Source source) {
        ordinal = NO_SOURCE;
    }

    @Override
    public void abort(Source source) {
        aborted.add(ordinal);
        ordinal = NO_SOURCE;
    }

    @Override
    public boolean keepsBatches() {
        return writer.keepsBatches();
    }

    /** Returns the groups that have rows. */
    public List<Group> groups() {
        try {
            writer.flush(aborted);
            List<Group> filled = new ArrayList<>();
            for (Target target : targets.values()) {
                if (aborted.isEmpty()
                        || !dialect.sql()
                                .query("SELECT 1" + from(target) + " LIMIT 1", row -> 1)
                                .isEmpty()) {
                    filled.add(target.table().group());
                }
            }
            return filled;
        } catch (SQLException e) {
            throw Failures.of("collect rows in " + scratch, e);
        }
    }

    /** Writes the rows of a group in the order they came, replacing any file that is there. */
    public void write(Group group, Path file) {
        try {
            Target target = targetOf(group);
            writer.flush(aborted);
            List<SqlColumn> columns = target.table().columns();
            ParquetBudget budget = budgetOf(target);
            dialect.sql()
                    .execute("SET threads = " + budget.threads() + "; SET memory_limit = '" + budget.memory() + "B'");
            dialect.sql()
                    .execute("COPY (SELECT "
                            + dialect.sql().quote(columns.stream().map(SqlColumn::name)) + from(target) + ") TO "
                            + literal(file) + " (FORMAT parquet, ROW_GROUP_SIZE " + budget.rowGroupRows() + ")");
        } catch (SQLException e) {
            throw Failures.of("write " + file, e);
        }
    }

    private String from(Target target) {
        if (aborted.isEmpty()) {
            return " FROM " + target.name();
        }
        Group group = target.table().group();
        String sourceOfRow = target.hasOrdinal()
                ? Target.ORDINAL
                : SqlTable.quote(group.findColumn(Column.Role.ID).orElseThrow().name()) + " >> 32";
        // IN with a long list becomes a join, which does not keep the order of rows.
        return " FROM " + target.name() + " WHERE NOT list_contains(" + aborted + ", " + sourceOfRow + ")";
    }

    /** Deletes the collected rows. */
    @Override
    @SuppressWarnings("try") // They are there only to be closed, each even if another fails.
    public void close() {
        try (Closeable files = this::deleteScratch;
                Connection connection = dialect.sql().connection();
                writer) {
            // Closing is all there is to do.
        } catch (SQLException e) {
            throw Failures.of("delete " + scratch, e);
        } catch (IOException e) {
            throw EspalierException.io("delete", scratch, e);
        }
    }

    private void deleteScratch() throws IOException {
        try (Stream<Path> paths = Files.walk(scratch)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
