package dev.espalier.build;

import static dev.espalier.schema.ElementSpec.element;
import static dev.espalier.schema.ElementSpec.recursion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.DataException;
import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.LimitException;
import dev.espalier.OutputOptions;
import dev.espalier.ReadLimits;
import dev.espalier.ValueType;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import dev.espalier.rows.RowSource;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HierarchyBuilderTest {
    private static final OutputOptions BARE = OutputOptions.DEFAULT.withDeclaration(false);
    private static final HierarchicalSchema ORDERS = HierarchicalSchema.define(element("orders")
                    .child(element("order")
                            .repeating()
                            .attribute("no", ValueType.INT)
                            .child(element("customer").required().text(ValueType.STRING))
                            .child(element("line").repeating().child("qty", ValueType.INT))
                            .child("total", ValueType.DECIMAL)))
            .build();
    private static final HierarchicalSchema TREE = HierarchicalSchema.define(element("tree")
                    .child(element("node").repeating().child(recursion("node").repeating())))
            .build();

    private final RowBatchBuilder roots = rowsOf(ORDERS, "orders").row(1L);
    private final RowBatchBuilder orders = rowsOf(ORDERS, "order");
    private final RowBatchBuilder lines = rowsOf(ORDERS, "line");

    @TempDir
    Path folder;

    private static RowBatchBuilder rowsOf(HierarchicalSchema schema, String group) {
        return RowBatch.builder(schema.group(group));
    }

    private RowBatchBuilder order(Long id, String customer) {
        return orders.row(id, 1L).set("customer", customer);
    }

    private void line(Long id, Long order, int qty) {
        lines.row(id, order).set("qty", qty);
    }

    private RowSource rows() {
        return RowSource.of(List.of(roots.build(), orders.build(), lines.build()));
    }

    private static HierarchyBuilder.Builder bare() {
        return HierarchyBuilder.builder(ORDERS).output(BARE);
    }

    private String xml() {
        return bare().build().from(rows()).asString();
    }

    @Test
    void childRowsGoBetweenTheFieldsOfTheirParent() {
        order(2L, "A & B").set("no", 7).set("total", "1.50");
        line(3L, 2L, 1);
        line(4L, 2L, 2);
        order(5L, "");

        assertThat(xml())
                .isEqualTo("<orders><order no=\"7\"><customer>A &amp; B</customer><line><qty>1</qty></line>"
                        + "<line><qty>2</qty></line><total>1.50</total></order><order><customer/></order></orders>");
    }

    @Test
    void keysGiveTheOrderAndRowsWithoutOneComeLast() {
        order(null, "new");
        order(2L, "second");
        order(1L, "first");
        line(null, 1L, 3);
        line(2L, 1L, 2);
        line(1L, 1L, 1);

        assertThat(xml())
                .isEqualTo("<orders><order><customer>first</customer><line><qty>1</qty></line><line><qty>2</qty></line>"
                        + "<line><qty>3</qty></line></order><order><customer>second</customer></order>"
                        + "<order><customer>new</customer></order></orders>");
    }

    @Test
    void shuffledRowsSpillToFilesThatAreThenDeleted() {
        List<Integer> numbers =
                new ArrayList<>(IntStream.range(0, 20_000).boxed().toList());
        Collections.shuffle(numbers, new Random(1));
        for (int n : numbers) {
            order(10L + 2L * n, "c" + n);
            line(11L + 2L * n, 10L + 2L * n, n);
        }
        var rows = rows();
        List<String> documents = new ArrayList<>();

        bare().memoryBudget(1 << 16)
                .temporaryFolder(folder)
                .build()
                .from(rows)
                .forEach(document -> documents.add(document.asString()));

        assertThat(documents)
                .containsExactly(IntStream.range(0, 20_000)
                        .mapToObj(
                                n -> "<order><customer>c" + n + "</customer><line><qty>" + n + "</qty></line></order>")
                        .collect(Collectors.joining("", "<orders>", "</orders>")));
        assertThat(folder).isEmptyDirectory();
        Documents withoutFolder = bare().memoryBudget(1 << 16)
                .temporaryFolder(folder.resolve("missing"))
                .build()
                .from(rows);
        assertThatThrownBy(withoutFolder::asString).hasMessageContainingAll("temporary files", "missing");
    }

    @Test
    void aFailureToWriteIsOneOfOurErrors() {
        Documents documents = bare().build().from(rows());
        OutputStream full = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("disk full");
            }
        };

        assertThatThrownBy(() -> documents.writeTo(full))
                .isInstanceOf(EspalierException.class)
                .hasMessage("Cannot write the stream: disk full");
    }

    @Test
    void anOrphanFailsAndLeavesNoFileBehind() {
        LongStream.range(2, 5_000).forEach(id -> order(id, "c"));
        line(6_000L, 5_555L, 1);
        Documents documents =
                bare().memoryBudget(1 << 16).temporaryFolder(folder).build().from(rows());

        assertThatThrownBy(() -> documents.writeTo(folder.resolve("out.xml")))
                .isInstanceOf(DataException.class)
                .hasMessage("Row 1 of \"line\": The row at /orders/order/line has _parent_id 5555, but no row of"
                        + " \"order\" has that _id. Correct the key, or delete this row too.");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDuplicateKeyNamesBothRows() {
        order(2L, "a");
        order(2L, "b");

        assertThatThrownBy(this::xml)
                .hasMessageStartingWith(
                        "Row 2 of \"order\": The row at /orders/order has _id 2, and so has another (Row 1 of \"order\")");
    }

    @Test
    void aRowWithoutAParentKeyFails() {
        line(2L, null, 1);

        assertThatThrownBy(this::xml).hasMessageStartingWith("Row 1 of \"line\": The row has no _parent_id.");
    }

    @Test
    void aMissingRequiredValueNamesRowAndPathUnlessChecksAreOff() {
        order(2L, null);
        RowSource rows = rows();

        assertThatThrownBy(() -> bare().build().from(rows).asString())
                .hasMessage("Row 1 of \"order\", column \"customer\": At /orders/order/customer: This element is"
                        + " required, but no cell or row gives it.");
        assertThat(bare().checkOccurrences(false).build().from(rows).asString()).isEqualTo("<orders><order/></orders>");
    }

    @Test
    void anIllegalCharacterNamesRowAndColumn() {
        order(2L, "bell\u0007");

        assertThatThrownBy(this::xml)
                .hasMessageStartingWith(
                        "Row 1 of \"order\", column \"customer\": At /orders/order/customer: The value holds U+0007");
    }

    @Test
    void aValueWinsOverANilNote() {
        order(2L, "a").set("_shape", "1|total;nil;true").set("total", 5);
        order(3L, "b").set("_shape", "1|total;nil;true");

        assertThat(xml())
                .isEqualTo(
                        "<orders><order><customer>a</customer><total>5</total></order><order><customer>b</customer>"
                                + "<total xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xsi:nil=\"true\"/></order></orders>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1|nowhere;present", "1|total;nil", "1|.;order;?", "1|.;order;<qty", "9|.;present"})
    void aDamagedShapeIsNamed(String shape) {
        order(2L, "a").set("_shape", shape);

        assertThatThrownBy(this::xml)
                .hasMessageStartingWith("Row 1 of \"order\", column \"_shape\": At /orders/order: The shape");
    }

    @Test
    void severalRootsNeedAWrapperOrGoOneByOne() {
        roots.set("_source", "a.xml").row(2L);
        RowSource rows = rows();
        List<String> each = new ArrayList<>();

        bare().build().from(rows).forEach(document -> each.add(document.source().orElse("-") + document.asString()));

        assertThat(each).containsExactly("a.xml<orders/>", "-<orders/>");
        assertThat(bare().wrapper("{urn:w}all").build().from(rows).asString())
                .isEqualTo("<all xmlns=\"urn:w\"><orders xmlns=\"\"/><orders xmlns=\"\"/></all>");
        assertThatThrownBy(() -> bare().build().from(rows).asString()).hasMessageStartingWith("There are 2 rows");
    }

    @Test
    void anXmlSchemaHasAJsonForm() {
        order(2L, "A").set("no", 7).set("total", "1.50");
        line(3L, 2L, 1);

        assertThat(bare().format(DocumentFormat.JSON).build().from(rows()).asString())
                .isEqualTo(
                        "{\"orders\":{\"order\":[{\"@no\":7,\"customer\":\"A\",\"line\":[{\"qty\":1}],\"total\":1.50}]}}\n");
    }

    @Test
    void writesIntoACallersDocument() throws XMLStreamException {
        StringWriter text = new StringWriter();
        XMLStreamWriter out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        out.writeStartElement("body");

        bare().build().from(rows()).writeTo(out);

        out.writeEndElement();
        assertThat(text).hasToString("<body><orders></orders></body>");
    }

    @Test
    void aSourceWithOneCursorAtATimeIsReadOnceAndClosed() {
        order(2L, "a");
        RowSource rows = rows();
        List<String> events = new ArrayList<>();
        RowSource single = new RowSource() {
            @Override
            public boolean opensSideBySide() {
                return false;
            }

            @Override
            public Cursor open(Group group) {
                events.add(group.name());
                Cursor cursor = rows.open(group);
                return new Cursor() {
                    @Override
                    public RowBatch next() {
                        return cursor.next();
                    }

                    @Override
                    public void close() {
                        events.add("closed");
                    }
                };
            }
        };

        assertThat(bare().build().from(single).asString()).contains("<customer>a</customer>");
        assertThat(events).containsExactly("orders", "closed", "order", "closed", "line", "closed");
    }

    @Test
    void rowsInOrderAreReadOnceForAFile() {
        order(2L, "a");
        RowSource rows = rows();
        List<String> opened = new ArrayList<>();
        RowSource counting = group -> {
            opened.add(group.name());
            return rows.open(group);
        };

        bare().build().from(counting).writeTo(folder.resolve("orders.xml"));

        assertThat(folder.resolve("orders.xml")).hasContent("<orders><order><customer>a</customer></order></orders>");
        assertThat(opened).containsExactly("orders", "order", "line");
    }

    @Test
    void aFileStartsOverWhenItsLastRowIsOutOfOrder() {
        for (long id = 2; id < 20_000; id++) {
            order(id, "a");
        }
        line(null, 2L, 7);
        Documents documents = bare().build().from(rows());

        documents.writeTo(folder.resolve("orders.xml"));

        assertThat(folder.resolve("orders.xml"))
                .content()
                .startsWith("<orders><order><customer>a</customer><line><qty>7</qty></line></order>")
                .isEqualTo(documents.asString());
        assertThat(folder.toFile().list()).containsExactly("orders.xml");
    }

    @Test
    void aSecondRootAtTheEndLeavesNoFile() {
        for (long id = 2; id < 20_000; id++) {
            order(id, "a");
        }
        roots.row(20_000L);

        assertThatThrownBy(() -> bare().build().from(rows()).writeTo(folder.resolve("orders.xml")))
                .isInstanceOf(DataException.class)
                .hasMessageStartingWith("There are 2 rows for the root element /orders");
        assertThat(folder).isEmptyDirectory();
    }

    private static RowSource chain(int depth) {
        RowBatchBuilder nodes = rowsOf(TREE, "node");
        for (long id = 2; id <= depth; id++) {
            nodes.row(id, id - 1).set("_parent_group", id == 2 ? "tree" : "node");
        }
        return RowSource.of(List.of(rowsOf(TREE, "tree").row(1L).build(), nodes.build()));
    }

    @Test
    void depthCostsNoCallStackAndIsLimited() {
        ReadLimits deep = ReadLimits.DEFAULT.withMaxNesting(100_000);

        assertThat(HierarchyBuilder.builder(TREE)
                        .output(BARE)
                        .readLimits(deep)
                        .build()
                        .from(chain(100_000))
                        .asString())
                .isEqualTo("<tree>" + "<node>".repeat(99_998) + "<node/>" + "</node>".repeat(99_998) + "</tree>");
        assertThatThrownBy(() -> HierarchyBuilder.of(TREE).from(chain(1_001)).asString())
                .isInstanceOf(LimitException.class);
    }

    @Test
    void rowsThatAreEachOthersParentsFail() {
        RowBatch circle = rowsOf(TREE, "node")
                .row(2L, 3L)
                .set("_parent_group", "node")
                .row(3L, 2L)
                .set("_parent_group", "node")
                .build();
        RowSource rows = RowSource.of(List.of(rowsOf(TREE, "tree").row(1L).build(), circle));

        assertThatThrownBy(() -> HierarchyBuilder.of(TREE).from(rows).asString())
                .hasMessageContainingAll("of \"node\"", "circle");
    }

    @Test
    void jsonIsIndentedOnRequest() {
        order(2L, "A");

        assertThat(HierarchyBuilder.builder(ORDERS)
                        .format(DocumentFormat.JSON)
                        .output(BARE.withIndent(2))
                        .build()
                        .from(rows())
                        .asString())
                .contains("\n      {\n        \"customer\": \"A\"\n      }");
    }
}
