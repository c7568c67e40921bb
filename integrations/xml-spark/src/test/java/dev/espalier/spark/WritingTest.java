package dev.espalier.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Source;
import dev.espalier.SyntaxException;
import dev.espalier.parse.FlattenedRows;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.Report;
import dev.espalier.schema.HierarchicalSchema;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WritingTest {
    @TempDir
    Path in;

    @TempDir
    Path out;

    @Test
    void allGroupsBecomeParquetInOnePassEvenIfATaskFailsOnce() {
        FlattenedRows expected = Flattener.of(Local.ORDERS).flatten(Local.writeOrders(in, 20));
        SparkGroups groups = Local.orders().load(WatchedFileSystem.url(in));
        WatchedFileSystem.OPENED_BY_TASKS.clear();
        WatchedFileSystem.FAIL_ONCE.add("shop1002.xml");

        Report report = groups.writeParquet(out.toString(), SaveMode.ErrorIfExists);

        assertThat(report.rows()).isEqualTo(expected.report().rows());
        assertThat(WatchedFileSystem.OPENED_BY_TASKS)
                .hasSize(20)
                .allSatisfy((file, times) ->
                        assertThat(times).as(file).isEqualTo(file.compareTo("shop1002.xml") <= 0 ? 2 : 1));
        for (String group : List.of("order", "line")) {
            Oracle.assertSameRows(parquet(group), expected.group(group));
        }
        assertThat(HierarchicalSchema.load(out.resolve("espalier-schema.json")).groups())
                .isEqualTo(Local.ORDERS.groups());
    }

    @Test
    void appendingContinuesTheKeysAndAFailedOverwriteKeepsTheOldRows() {
        List<Source> files = Local.writeOrders(in, 2);
        SparkGroups groups = Local.orders().load(in.toString());
        Local.orders().load(files.get(0).name()).writeParquet(out.toString(), SaveMode.Append);
        groups.writeParquet(out.toString(), SaveMode.Append);
        assertThat(groups.writeParquet(out.toString(), SaveMode.Append).totalRows())
                .isZero();
        SparkGroups broken =
                Local.orders().load(Local.write(in, "broken.xml", "<orders").toString());

        assertThatThrownBy(() -> groups.writeParquet(out.toString(), SaveMode.ErrorIfExists))
                .hasMessageContaining("is not empty");
        assertThatThrownBy(() -> broken.writeParquet(out.toString(), SaveMode.Overwrite))
                .hasCauseInstanceOf(SyntaxException.class);
        assertThatThrownBy(() -> Local.orders()
                        .option("allText", "true")
                        .load(in.toString())
                        .writeParquet(out.toString(), SaveMode.Append))
                .hasMessageContaining("other columns");
        assertThatThrownBy(() -> groups.writeParquet(in.toString(), SaveMode.Overwrite))
                .hasMessageContaining("not a folder of groups");
        assertThat(groups.writeParquet(out.toString(), SaveMode.Ignore).totalRows())
                .isZero();
        Oracle.assertSameRows(
                parquet("line"), Flattener.of(Local.ORDERS).flatten(files).group("line"));

        groups.writeParquet(out.toString(), SaveMode.Overwrite);
        Oracle.assertSameRows(
                parquet("line"), Flattener.of(Local.ORDERS).flatten(files).group("line"));
    }

    @Test
    void rejectsAreWrittenAndAGroupWithoutRowsStillHasItsColumns() {
        Local.write(in, "a.xml", "<orders xmlns='urn:example:orders' shop='a'><odd/></orders>");
        Local.write(in, "b.xml", "");

        Report report = Local.orders()
                .option("unknownContent", "reject")
                .load(in.toString())
                .writeParquet(out.toString(), SaveMode.Overwrite);

        assertThat(List.of(report.sources(), report.emptySources(), (int) report.rejects()))
                .containsExactly(2, 1, 1);
        assertThat(parquet("_rejects").head().<String>getAs("text")).contains("<odd");
        assertThat(parquet("line").columns()).contains("item");
    }

    @Test
    void allGroupsBecomeTablesInOnePass() {
        List<Source> files = Local.writeOrders(in, 3);
        SparkGroups groups = Local.orders().load(WatchedFileSystem.url(in));
        Local.spark().sql("CREATE DATABASE sales");
        WatchedFileSystem.OPENED_BY_TASKS.clear();

        groups.saveAsTables("sales", SaveMode.ErrorIfExists);
        assertThat(WatchedFileSystem.OPENED_BY_TASKS.values()).containsExactly(1, 1, 1);
        assertThatThrownBy(() -> groups.saveAsTables("sales", SaveMode.ErrorIfExists))
                .hasMessageContaining("sales.`orders` exists");
        assertThatThrownBy(() -> groups.saveAsTables("absent", SaveMode.Append))
                .hasMessageContaining("no namespace absent");
        assertThat(groups.saveAsTables("sales", SaveMode.Append).totalRows()).isZero();
        assertThat(new File(files.get(1).name()).setLastModified(0)).isTrue();
        SparkFlattener again = Local.orders();
        assertThatThrownBy(() -> again.load(WatchedFileSystem.url(in)).saveAsTables("sales", SaveMode.Append))
                .hasMessageContainingAll("shop1001.xml was written before", "changed to add");
        again.option("changed", "skip").load(WatchedFileSystem.url(in)).saveAsTables("sales", SaveMode.Append);
        again.option("changed", "add").load(WatchedFileSystem.url(in)).saveAsTables("sales", SaveMode.Append);

        Oracle.assertSameRows(
                Local.spark().table("sales.line"),
                Flattener.of(Local.ORDERS)
                        .flatten(Stream.concat(files.stream(), Stream.of(files.get(1)))
                                .toList())
                        .group("line"));
        assertThat(new File(java.net.URI.create(Local.spark().conf().get("spark.sql.warehouse.dir"))).list())
                .containsExactly("sales.db");
    }

    @Test
    void aGroupWithOtherLettersThanAsciiGetsATable() {
        Local.write(in, "a.xml", "<r><größe>1</größe><größe>2</größe><名>a</名><名>b</名><grosse/><grosse/></r>");
        Local.spark().sql("CREATE DATABASE letters LOCATION '" + out + "'");
        SparkGroups groups = SparkFlattener.of(Local.spark()).load(in.toString());

        groups.saveAsTables("letters", SaveMode.ErrorIfExists);
        groups.saveAsTables("letters", SaveMode.Overwrite);

        assertThat(List.of("grosse", "grosse_", "u540d"))
                .allMatch(table -> Local.spark().table("letters." + table).count() == 2);
    }

    @Test
    void aTableThatIsRefusedLeavesTheOthersAsTheyWere() {
        Local.writeOrders(in, 1);
        Local.spark().sql("CREATE DATABASE refused LOCATION '" + out + "'");
        SparkGroups groups = Local.orders().load(in.toString());
        groups.group("orders").write().saveAsTable("refused.orders");
        groups.group("line").write().format("json").saveAsTable("refused.line");

        Local.write(in, "next.xml", Local.orders(1));

        assertThatThrownBy(() ->
                        Local.orders().load(in.resolve("next.xml").toString()).saveAsTables("refused", SaveMode.Append))
                .hasMessageContaining("format");

        assertThat(Local.spark().table("refused.orders").count()).isOne();
        assertThat(Local.spark().catalog().tableExists("refused.`order`")).isFalse();
    }

    @ParameterizedTest
    @EnumSource(names = {"Append", "Overwrite"})
    void aFailureAtTheLastTableTakesBackTheOthers(SaveMode mode) throws Exception {
        List<Source> files = Local.writeOrders(in, 2);
        Local.spark()
                .sql("CREATE DATABASE " + mode + "_db LOCATION '" + WatchedFileSystem.url(out.resolve("a b")) + "'");
        SparkGroups second = Local.orders().load(files.get(1).name());
        Local.orders().load(files.get(0).name()).saveAsTables(mode + "_db", mode);

        WatchedFileSystem.REFUSE_ROWS_FOR.add("orders");
        try {
            assertThatThrownBy(() -> second.saveAsTables(mode + "_db", mode)).hasStackTraceContaining("is full");
        } finally {
            WatchedFileSystem.REFUSE_ROWS_FOR.clear();
        }

        Oracle.assertSameRows(
                Local.spark().table(mode + "_db.line"),
                Flattener.of(Local.ORDERS).flatten(files.get(0)).group("line"));
        assertThat(Local.spark().catalog().listTables(mode + "_db").count()).isEqualTo(3);
    }

    private Dataset<Row> parquet(String group) {
        return Local.spark().read().parquet(out.resolve(group).toString());
    }
}
