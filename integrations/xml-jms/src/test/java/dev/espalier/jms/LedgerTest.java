package dev.espalier.jms;

import static dev.espalier.jms.Broker.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.EspalierException;
import dev.espalier.Settings;
import dev.espalier.Source;
import dev.espalier.jdbc.LoadSink;
import dev.espalier.jdbc.Loader;
import dev.espalier.jms.Receipt.Outcome;
import dev.espalier.ledger.Evolution;
import dev.espalier.parse.Flattener;
import dev.espalier.rows.LedgerSink;
import dev.espalier.rows.RowBatch;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Messages into a database. Each consumer has its own inbox and connections, as a process of its own would. */
@Timeout(60)
class LedgerTest {
    @RegisterExtension
    static final Broker BROKER = new Broker();

    private static final Flattener FLATTENER = Flattener.of(Broker.SCHEMA);

    @TempDir
    Path folder;

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:h2:" + folder.resolve("db"));
    }

    private List<Long> query(String sql) throws SQLException {
        List<Long> values = new ArrayList<>();
        try (Connection database = connect();
                Statement statement = database.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getLong(1));
            }
        }
        return values;
    }

    private List<Outcome> consume(Queue queue, int count) throws SQLException {
        try (Connection database = connect();
                LoadSink sink = Loader.of(Broker.SCHEMA).openSink(database)) {
            return BROKER.receive(Inbox.of(FLATTENER, queue), sink, count);
        }
    }

    @ParameterizedTest
    @CsvSource({"false, LOADED", "true, DUPLICATE"})
    void consumerThatDiesMidwayLosesAndRepeatsNothing(boolean afterCommit, Outcome redelivery) throws Exception {
        Queue queue = BROKER.newQueue();
        String name = queue.getQueueName();
        BROKER.send(queue, order(1));
        String fatal = BROKER.send(queue, order(2));
        BROKER.send(queue, order(3));
        try (Connection database = connect()) {
            LoadSink sink = Loader.of(Broker.SCHEMA).openSink(database);
            Receiver dying = Inbox.of(FLATTENER, queue).open(BROKER.factory, new Delegating(sink) {
                @Override
                public void commit(Source source) {
                    if (afterCommit || !source.name().equals(fatal)) {
                        sink.commit(source);
                    }
                    if (source.name().equals(fatal)) {
                        BROKER.dropConsumersOf(name);
                    }
                }
            });
            assertThatThrownBy(dying::run).isInstanceOf(EspalierException.class);
        }

        assertThat(consume(queue, 2)).containsExactly(redelivery, Outcome.LOADED);

        assertThat(query("SELECT \"no\" FROM \"order\" JOIN \"line\" ON \"_parent_id\" = \"order\".\"_id\" ORDER BY 1"))
                .containsExactly(1L, 1L, 2L, 2L, 3L, 3L);
        assertThat(BROKER.drain(queue)).isEmpty();
    }

    @Test
    void eachKindOfMessageGetsItsOwnTables() throws Exception {
        Queue queue = BROKER.newQueue();
        Queue rejects = BROKER.newQueue();
        for (String body : List.of(
                "<Document xmlns='urn:pain.001'><Pay>1</Pay></Document>",
                "<Document xmlns='urn:camt.053'><Bal>2</Bal></Document>",
                "neither",
                "<Document xmlns='urn:pain.001'><Pay>3</Pay><Fee>4</Fee></Document>",
                "<Document xmlns='urn:camt.053'><Bal>5</Bal></Document>")) {
            BROKER.send(queue, body);
        }
        Inbox inbox =
                Inbox.builderOfKinds(Settings.NONE, queue).rejectQueue(rejects).build();

        try (Connection database = connect();
                Receiver receiver = inbox.openForKinds(
                        BROKER.factory,
                        kind -> Loader.of(kind.schema().orElseThrow()).openSink(database))) {
            assertThat(Stream.generate(() ->
                                    receiver.receive(Broker.SOON).orElseThrow().outcome())
                            .limit(5))
                    .containsExactly(Outcome.LOADED, Outcome.LOADED, Outcome.MOVED, Outcome.LOADED, Outcome.LOADED);
        }

        assertThat(query("SELECT \"pay\" + COALESCE(\"fee\", 0) FROM \"document\" ORDER BY 1"))
                .containsExactly(1L, 7L);
        assertThat(query("SELECT \"bal\" FROM \"camt_053_document\" ORDER BY 1"))
                .containsExactly(2L, 5L);
    }

    @Test
    void aKindWithoutItsSchemaIsABadMessage() throws Exception {
        Queue queue = BROKER.newQueue();
        Path saved = folder.resolve("orders.json");
        Settings settings = Settings.of(Map.of("schema", saved.toString()));
        assertThatThrownBy(() -> Inbox.builderOfKinds(settings, queue)).hasMessageContaining("orders.json");
        Broker.SCHEMA.save(saved);
        BROKER.send(queue, "<Fault/>");
        BROKER.send(queue, order(1));

        Inbox inbox = Inbox.builderOfKinds(settings, queue)
                .rejectQueue(BROKER.newQueue())
                .build();

        assertThat(BROKER.receive(inbox, batch -> {}, 2)).containsExactly(Outcome.MOVED, Outcome.LOADED);
    }

    @Test
    void consumersWithOneLedgerShareAQueue() throws Exception {
        Queue queue = BROKER.newQueue();
        try (Connection one = connect();
                Connection other = connect();
                LoadSink oneSink = Loader.of(Broker.SCHEMA).openSink(one);
                LoadSink otherSink = Loader.of(Broker.SCHEMA).openSink(other);
                Receiver first = Inbox.of(FLATTENER, queue).open(BROKER.factory, oneSink);
                Receiver second = Inbox.of(FLATTENER, queue).open(BROKER.factory, otherSink)) {
            CountDownLatch all = new CountDownLatch(200);
            Stream.of(first, second)
                    .forEach(receiver -> new Thread(() -> receiver.run(receipt -> all.countDown())).start());
            for (int number = 0; number < 200; number++) {
                // Messages with the same body are different messages.
                BROKER.send(queue, order(number / 2));
            }
            all.await();
        }

        assertThat(query("SELECT \"_id\" FROM \"order\" UNION ALL SELECT \"_id\" FROM \"line\""))
                .hasSize(600)
                .doesNotHaveDuplicates();
    }

    @Test
    void tablesEvolveWithTheMessages() throws Exception {
        Queue queue = BROKER.newQueue();
        BROKER.send(queue, order(1));
        BROKER.send(queue, "<order no='2'><line sku='a' qty='a few'/><note>new</note></order>");
        BROKER.send(queue, order(3));

        assertThat(consume(queue, 3)).containsOnly(Outcome.LOADED);

        assertThat(query("SELECT COUNT(*) FROM \"line\" WHERE \"qty\" IN ('1', 'a few')"))
                .containsExactly(3L);
        assertThat(query("SELECT \"no\" FROM \"order\" WHERE \"note\" = 'new'")).containsExactly(2L);
    }

    @Test
    void aMessageThatTheDatabaseOrTheEvolutionRefusesIsBad() throws Exception {
        Queue queue = BROKER.newQueue();
        Queue rejects = BROKER.newQueue();
        String forbidden = BROKER.send(queue, order(13));
        String text = BROKER.send(queue, "<order no='two'/>");
        BROKER.send(queue, order(3));
        try (Connection database = connect();
                Statement statement = database.createStatement();
                LoadSink sink = Loader.builder(Broker.SCHEMA)
                        .evolve(Evolution.SAFE)
                        .build()
                        .openSink(database)) {
            statement.execute("ALTER TABLE \"order\" ADD CHECK (\"no\" <> 13)");

            assertThat(BROKER.receive(
                            Inbox.builder(FLATTENER, queue).rejectQueue(rejects).build(), sink, 3))
                    .containsExactly(Outcome.MOVED, Outcome.MOVED, Outcome.LOADED);
        }
        assertThat(BROKER.drain(rejects)).map(Message::getJMSCorrelationID).containsExactly(forbidden, text);
        assertThat(query("SELECT COUNT(*) FROM \"line\"")).containsExactly(2L);
    }

    @Test
    void aGoodMessageOutlastsAnyNumberOfFailuresOfTheSink() throws Exception {
        Queue queue = BROKER.newQueue();
        String id = BROKER.send(queue, order(1));
        for (int i = 0; i < 12; i++) {
            Receiver receiver = Inbox.of(FLATTENER, queue).open(BROKER.factory, batch -> {
                throw new IllegalStateException("down");
            });
            assertThatThrownBy(() -> receiver.receive(Broker.SOON)).hasMessage("down");
        }

        assertThat(consume(queue, 1)).containsExactly(Outcome.LOADED);
        assertThat(query("SELECT \"no\" FROM \"order\" WHERE \"_source\" = '" + id + "'"))
                .containsExactly(1L);
    }

    private static class Delegating implements LedgerSink {
        private final LedgerSink sink;

        Delegating(LedgerSink sink) {
            this.sink = sink;
        }

        @Override
        public boolean contains(Source source) {
            return sink.contains(source);
        }

        @Override
        public int nextOrdinal() {
            return sink.nextOrdinal();
        }

        @Override
        public void begin(Source source, int ordinal) {
            sink.begin(source, ordinal);
        }

        @Override
        public void accept(RowBatch batch) {
            sink.accept(batch);
        }
    }
}
