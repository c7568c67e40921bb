package dev.espalier.build;

import static dev.espalier.schema.ElementSpec.element;
import static dev.espalier.schema.ElementSpec.recursion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.espalier.DataException;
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
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ThreadedBuildTest {
    private static final HierarchicalSchema TREE = HierarchicalSchema.define(element("tree")
                    .child(element("node")
                            .repeating()
                            .attribute("no", ValueType.LONG)
                            .child(element("label").required().text(ValueType.STRING))
                            .child(recursion("node").repeating())))
            .build();
    private static final OutputOptions BARE = OutputOptions.DEFAULT.withDeclaration(false);

    /** Random trees as rows, and as the text that they should give. */
    private static final class Forest {
        final StringBuilder xml = new StringBuilder();
        final List<RowBatch> batches = new ArrayList<>();
        private final RowBatchBuilder roots = RowBatch.builder(TREE.group("tree"));
        private final RowBatchBuilder nodes = RowBatch.builder(TREE.group("node"));
        private final Map<Long, String> labels;
        private final Random random;
        private long id;

        /** @param labels by key, where the empty string stands for none */
        Forest(int seed, int trees, int rowsEach, Map<Long, String> labels) {
            this.labels = labels;
            this.random = new Random(seed);
            for (int i = 0; i < trees; i++) {
                long root = ++id;
                roots.row(root);
                xml.append("<tree>");
                while (id < root + rowsEach) {
                    node(root, 0);
                }
                xml.append("</tree>");
            }
            batches.addAll(List.of(roots.build(), nodes.build()));
        }

        private void node(long parent, int depth) {
            long own = ++id;
            String label = labels.getOrDefault(own, "é" + own);
            nodes.row(own, parent)
                    .set("_parent_group", depth == 0 ? "tree" : "node")
                    .set("_path", "node")
                    .set("no", own);
            if (!label.isEmpty()) {
                nodes.set("label", label);
            }
            if (random.nextInt(300) == 0) {
                batches.add(nodes.build());
            }
            xml.append("<node no=\"" + own + "\"><label>" + label + "</label>");
            for (int children = depth < 9 ? random.nextInt(4) : 0; children > 0; children--) {
                node(own, depth + 1);
            }
            xml.append("</node>");
        }

        RowSource rows() {
            return RowSource.of(batches);
        }
    }

    private static HierarchyBuilder.Builder builder() {
        return HierarchyBuilder.builder(TREE).output(BARE).memoryBudget(1 << 18);
    }

    private static Stream<Thread> buildThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("espalier-build"));
    }

    @ParameterizedTest
    @CsvSource({"1, 8000", "3, 2000", "400, 3"})
    void piecesGiveTheSameDocument(int trees, int rowsEach) {
        Forest forest = new Forest(trees, trees, rowsEach, Map.of());
        AtomicInteger pieces = new AtomicInteger();
        Executor counting = task -> {
            pieces.incrementAndGet();
            ForkJoinPool.commonPool().execute(task);
        };

        assertThat(builder()
                        .wrapper("all")
                        .executor(counting, 3)
                        .build()
                        .from(forest.rows())
                        .asString())
                .isEqualTo("<all>" + forest.xml + "</all>");
        assertThat(pieces).hasValueGreaterThan(20);

        HierarchyBuilder.Builder indented = builder()
                .wrapper("{urn:w}all")
                .output(OutputOptions.DEFAULT.withIndent(2).withEncoding(StandardCharsets.US_ASCII));
        String alone = indented.build().from(forest.rows()).asString();
        assertThat(indented.threads(4).build().from(forest.rows()).asString()).isEqualTo(alone);
        assertThat(buildThreads()).isEmpty();
    }

    @Test
    void documentsOneByOneShareTheThreads() {
        Forest forest = new Forest(1, 3, 2_000, Map.of());
        StringBuilder all = new StringBuilder();

        builder().threads(2).build().from(forest.rows()).forEach(document -> all.append(document.asString()));

        assertThat(all.toString()).isEqualTo(forest.xml.toString());
        assertThat(buildThreads()).isEmpty();
    }

    @Test
    void anExecutorThatRefusesOrNeverRunsAnythingWillDo() {
        Forest forest = new Forest(2, 1, 3_000, Map.of());
        Executor refusing = task -> {
            throw new RejectedExecutionException();
        };

        for (Executor executor : List.of(refusing, task -> {})) {
            assertThat(builder()
                            .executor(executor, 2)
                            .build()
                            .from(forest.rows())
                            .asString())
                    .isEqualTo(forest.xml.toString());
        }
    }

    @Test
    void theFirstFaultIsTheOneThatIsToldAndOnlyTheCallingThreadUsesTheSource() {
        Set<Thread> users = ConcurrentHashMap.newKeySet();
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            long first = 2L + random.nextInt(1_500);
            RowSource rows = new Forest(
                            seed,
                            1,
                            2_000,
                            Map.of(first, seed % 2 == 0 ? "" : "\0", first + 1 + random.nextInt(200), "\1"))
                    .rows();
            RowSource watched = new RowSource() {
                @Override
                public Cursor open(Group group) {
                    Cursor cursor = rows.open(group);
                    return () -> {
                        users.add(Thread.currentThread());
                        return cursor.next();
                    };
                }

                @Override
                public String describe(Group group, long row) {
                    users.add(Thread.currentThread());
                    return "Key " + (row + 1);
                }
            };
            Throwable alone = catchThrowable(builder().build().from(watched)::asString);

            assertThatThrownBy(builder().threads(3).build().from(watched)::asString)
                    .isInstanceOf(DataException.class)
                    .hasMessageStartingWith("Key " + first + ", column \"label\": At /tree/node/")
                    .hasMessage(alone.getMessage());
            assertThat(buildThreads()).isEmpty();
        }
        assertThat(users).containsExactly(Thread.currentThread());
    }

    @Test
    void nestingIsLimitedAlike() {
        RowSource rows = new Forest(3, 1, 2_000, Map.of()).rows();
        HierarchyBuilder.Builder shallow = builder().readLimits(ReadLimits.DEFAULT.withMaxNesting(11));
        Throwable alone = catchThrowable(shallow.build().from(rows)::asString);

        assertThatThrownBy(shallow.threads(2).build().from(rows)::asString)
                .isInstanceOf(LimitException.class)
                .hasMessage(alone.getMessage());
    }

    @Test
    void aFullDiskStopsTheThreads() {
        OutputStream full = new OutputStream() {
            private int room = 50_000;

            @Override
            public void write(int b) throws IOException {
                if (room-- <= 0) {
                    throw new IOException("No space left");
                }
            }
        };
        Documents documents = builder().threads(4).build().from(new Forest(4, 1, 8_000, Map.of()).rows());

        assertThatThrownBy(() -> documents.writeTo(full))
                .isInstanceOf(EspalierException.class)
                .hasMessageContaining("No space left");
        assertThat(buildThreads()).isEmpty();
    }

    @Test
    void rowsThatChangeBetweenTheTwoReadsFail() {
        RowSource first = new Forest(5, 1, 100, Map.of()).rows();
        RowSource changing = new RowSource() {
            @Override
            public Cursor openKeys(Group group) {
                return first.open(group);
            }

            @Override
            public Cursor open(Group group) {
                return group.name().equals("tree") ? Cursor.of(List.of()) : first.open(group);
            }
        };

        assertThatThrownBy(builder().build().from(changing)::asString)
                .isInstanceOf(DataException.class)
                .hasMessageContaining("The rows changed while they were being read");
    }
}
