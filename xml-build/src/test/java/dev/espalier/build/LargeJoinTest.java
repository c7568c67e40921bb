package dev.espalier.build;

import static dev.espalier.build.Fragment.element;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.Column;
import dev.espalier.EspalierException;
import dev.espalier.Group;
import dev.espalier.OutputOptions;
import dev.espalier.Source;
import dev.espalier.ValueType;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins of enough rows for the index to grow, and for rows to be read ahead and written out on the way. */
class LargeJoinTest {
    private static final OutputOptions BARE = OutputOptions.DEFAULT.withDeclaration(false);
    private static final Group GROUP = Group.of(
            "g",
            List.of(
                    Column.of("key", ValueType.INT),
                    Column.of("text", ValueType.STRING),
                    Column.of("price", ValueType.DECIMAL)));

    public record Item(String text) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void rowsOfAnyBatchesInAnyOrderFindParentsWithManyKeys(int seed) {
        Random random = new Random(seed);
        List<Object> items = new ArrayList<>();
        for (int batches = 0; batches < 30; batches++) {
            RowBatchBuilder builder = RowBatch.builder(GROUP);
            boolean gaps = random.nextBoolean();
            for (int rows = random.nextInt(4) == 0 ? 0 : random.nextInt(300); rows > 0; rows--) {
                builder.row(
                        random.nextInt(1_000),
                        gaps && random.nextBoolean() ? null : "t" + rows,
                        batches % 3 == 0 ? null : BigDecimal.valueOf(rows - 150, rows % 5));
            }
            RowBatch batch = builder.build();
            items.addAll(
                    batches % 4 == 1
                            ? batch.stream()
                                    .filter(row -> random.nextInt(9) > 0)
                                    .toList()
                            : List.of(batch));
        }
        if (seed % 2 == 0) {
            Collections.shuffle(items, random);
        }
        List<Row> rows = items.stream()
                .flatMap(item -> item instanceof RowBatch batch ? batch.stream() : Stream.of((Row) item))
                .toList();
        StringBuilder target = new StringBuilder("<r>");
        StringBuilder expected = new StringBuilder("<r>");
        for (int parent = 0; parent < 4; parent++) {
            int own = parent;
            String keys = IntStream.range(0, 250)
                    .mapToObj(i -> "<k>" + (i * 4 + own) + "</k>")
                    .collect(Collectors.joining());
            target.append("<p>" + keys + "</p>");
            expected.append("<p>" + keys);
            rows.stream()
                    .filter(row -> row.getInt("key") % 4 == own)
                    .forEach(row -> expected.append("<i"
                            + (row.isNull("text") ? "" : " text=\"" + row.getString("text") + "\"")
                            + (row.isNull("price")
                                    ? "/>"
                                    : "><price>" + row.getDecimal("price").toPlainString() + "</price></i>")));
            expected.append("</p>");
        }

        assertThat(XmlComposer.into(Source.ofString(target + "</r>"))
                        .join(
                                "/r/p[k=$key]",
                                items,
                                element("i").attribute("text").child("price"))
                        .output(BARE)
                        .asString())
                .isEqualTo(expected + "</r>");
    }

    @Test
    void aListThatIsReusedAfterItsJoinLosesNothing() {
        List<String> rows = new ArrayList<>(List.of("a"));
        XmlComposer composer =
                XmlComposer.root("r").output(BARE).join("/r", rows, element("i").text(Value.row()));
        rows.set(0, "b");

        assertThat(composer.asString()).isEqualTo("<r><i>a</i></r>");
    }

    @Test
    void aFullDiskIsNotBlamedOnTheObjectThatWasBeingWritten() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        XmlComposer composer = XmlComposer.root("r")
                .join("/r", Collections.nCopies(1_000, new Item("x".repeat(50))), Fragment.object());

        assertThatThrownBy(() -> composer.writeTo(closed))
                .isExactlyInstanceOf(EspalierException.class)
                .hasMessageStartingWith("Cannot write");
    }
}
