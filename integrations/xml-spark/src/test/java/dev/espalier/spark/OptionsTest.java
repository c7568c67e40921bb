package dev.espalier.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Setting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptionsTest {
    @TempDir
    Path in;

    @Test
    void pathsAreSelectedExcludedRenamedAndRetyped() {
        Local.writeOrders(in, 2);

        SparkGroups selected = Local.orders()
                .option("select", "/orders/order/@id, /orders/order/customer")
                .option("exclude", "/orders/order/customer/postcode")
                .option("rename", "/orders/order=sale")
                .option("type", "/orders/order/@id=string")
                .load(in.toString());

        assertThat(selected.names()).containsExactly("orders", "sale");
        assertThat(selected.group("sale").columns())
                .contains("customer_name")
                .doesNotContain("customer_postcode", "placed");
        assertThat(selected.group("sale").head().<Object>getAs("id")).isEqualTo("0");
    }

    @Test
    void payloadsAreInferredAndReadFromEnvelopesInBulk() {
        String envelope = "<?xml version='1.0'?><e><id>%s</id><d xmlns='urn:%s'><x>1</x></d></e>";
        Local.write(in, "a.xml", envelope.formatted("A", "one") + envelope.formatted("B", "two"));

        Dataset<Row> payloads = Local.read()
                .option("multiDocument", "true")
                .option("documentsAt", "/e/d")
                .option("envelopeColumn", "message=/e/id")
                .option("aliasNamespace", "urn:two=urn:one")
                .option("group", "d")
                .load(in.toString());

        assertThat(payloads.collectAsList())
                .map(row -> row.<String>getAs("message"))
                .containsExactly("A", "B");
    }

    @Test
    void anErrorNamesAnOptionAsItIsGiven() {
        Local.writeOrders(in, 1);

        assertThatThrownBy(() -> Local.orders()
                        .option("maxGroups", "1")
                        .load(in.toString())
                        .schema())
                .hasMessageContaining("(option maxGroups)");
        Local.writeOrders(in, 2);
        Local.write(in, "other.xml", "<other/>");
        assertThatThrownBy(
                        () -> Local.orders().load(in.toString()).group("orders").count())
                .hasMessageContaining("(option root)")
                .hasMessageNotContaining("allKinds");
        assertThatThrownBy(() -> Local.orders().option("misspelt", "1").load(in.toString()))
                .hasMessageContainingAll(
                        Setting.in(Setting.Scope.SHAPE, Setting.Scope.READ, Setting.Scope.FRAME, Setting.Scope.FLATTEN)
                                .stream()
                                .map(Setting::toString)
                                .toArray(String[]::new));
    }

    @Test
    void buildingTakesOptionsAndKeepsItsRowsInTheFolderForTemporaryFiles() {
        Local.write(in, "a.xml", "<orders xmlns='urn:example:orders' shop='a'/>");
        var groups = Map.of("orders", Local.orders().load(in.toString()).group("orders"));
        SparkHierarchyBuilder builder = SparkHierarchyBuilder.of(Local.ORDERS).option("declaration", "false");

        assertThat(builder.from(groups).toDataFrame().head().<String>getAs("document"))
                .startsWith("<orders");
        assertThatThrownBy(() -> builder.option("temp", in + "/absent")
                        .from(groups)
                        .toDataFrame()
                        .head())
                .hasMessageContaining("temporary files in " + in + "/absent");
    }

    @Test
    void rootPicksOneKindOfDocument() {
        Local.write(in, "a.xml", "<Document xmlns='urn:a'><a/></Document>");
        Local.write(in, "b.xml", "<Document xmlns='urn:b'><b>1</b></Document>");
        Local.writeOrders(in, 2);

        assertThat(Local.read()
                        .option("root", "{urn:b}Document")
                        .load(in.toString())
                        .head()
                        .<Object>getAs("b"))
                .isEqualTo(1L);
        assertThat(Local.orders()
                        .option("root", "orders")
                        .load(in.toString())
                        .group("order")
                        .count())
                .isEqualTo(3);
    }

    @Test
    void createTableTakesTheOptions() {
        Local.writeOrders(in, 2);

        Local.spark()
                .sql("CREATE TABLE created USING espalier OPTIONS (path '" + in
                        + "', `group` 'order') COMMENT 'Orders'");

        assertThat(Local.spark()
                        .sql("SELECT CAST(id AS STRING) FROM created")
                        .as(Encoders.STRING())
                        .collectAsList())
                .containsExactlyInAnyOrder("0", "10", "11");
        Local.spark().sql("DROP TABLE created");
        assertThat(Local.list(in, ".xml")).hasSize(2);
    }

    @Test
    void whatSparkHidesIsNotReadAndALinkAddsNothing() throws IOException {
        for (String name : List.of("a.xml", "_tmp_b.xml", "_staging/c.xml", "_day=1/d.xml", "e/.e.xml")) {
            Local.write(in, name, "<r/>");
        }
        Files.createSymbolicLink(in.resolve("latest.xml"), in.resolve("a.xml"));

        assertThat(count("")).isEqualTo(2);
        assertThat(count("*/*.xml")).isOne();
        assertThat(count("_staging")).isOne();
        assertThat(count("_staging/*.xml")).isOne();
    }

    private long count(String pattern) {
        return Local.read().load(in + "/" + pattern).count();
    }
}
