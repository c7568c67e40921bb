package dev.espalier.spark;

import dev.espalier.spark.internal.input.Input;
import dev.espalier.spark.internal.input.Options;
import dev.espalier.spark.internal.scan.GroupTable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * The format {@code espalier}, which reads one group or view of XML or JSON files. Spark makes its instances.
 *
 * <pre>{@code
 * Dataset<Row> lines = spark.read().format("espalier")
 *         .option("schema", "orders.xsd").option("group", "line").load("s3a://bucket/orders");
 * }</pre>
 *
 * <p>A row's key derives from the place of its file among the sorted paths, so groups that are loaded from the same
 * files can be joined. A {@link SparkFlattener} lists the files once for all groups, in case they change meanwhile.
 */
public final class EspalierSource implements TableProvider, DataSourceRegister {
    private static final String TICKET = "espalier.table";

    /** A provider is given only text, so a table that exists already waits here while Spark looks it up. */
    private static final Map<String, GroupTable> WAITING = new ConcurrentHashMap<>();

    /** Spark asks for the schema and then for the table, which must not list or infer again. */
    private @Nullable GroupTable inferred;

    /** For Spark to call. */
    public EspalierSource() {}

    static Dataset<Row> load(SparkSession spark, GroupTable table) {
        String ticket = UUID.randomUUID().toString();
        WAITING.put(ticket, table);
        try {
            return spark.read()
                    .format(EspalierSource.class.getName())
                    .option(TICKET, ticket)
                    .load();
        } finally {
            WAITING.remove(ticket);
        }
    }

    @Override
    public String shortName() {
        return "espalier";
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        inferred = tableOf(options.asCaseSensitiveMap());
        return inferred.schema();
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        GroupTable table = inferred != null ? inferred : tableOf(properties);
        inferred = null;
        return table;
    }

    private static GroupTable tableOf(Map<String, String> given) {
        GroupTable waiting = WAITING.get(given.getOrDefault(TICKET, ""));
        if (waiting != null) {
            return waiting;
        }
        Options options = new Options(given);
        return GroupTable.of(new Input(SparkSession.active(), options, options.paths(), null));
    }
}
