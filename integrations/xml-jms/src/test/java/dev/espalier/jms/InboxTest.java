package dev.espalier.jms;

import static dev.espalier.jms.Broker.SOON;
import static dev.espalier.jms.Broker.order;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.EspalierException;
import dev.espalier.Framing;
import dev.espalier.Source;
import dev.espalier.jms.Receipt.Outcome;
import dev.espalier.parse.Flattener;
import dev.espalier.parse.report.OnProblem;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class InboxTest {
    @RegisterExtension
    static final Broker BROKER = new Broker();

    private static final Flattener FLATTENER = Flattener.of(Broker.SCHEMA);

    private final Store store = new Store();
    private Queue queue;
    private String name;

    @BeforeEach
    void makeQueue() throws JMSException {
        queue = BROKER.newQueue();
        name = queue.getQueueName();
    }

    @Test
    void textAndBytesAreReadInTheirOwnEncodings() throws JMSException {
        String document = "<?xml version='1.0' encoding='ISO-8859-1'?>" + order(1);
        BytesMessage bytes = BROKER.session.createBytesMessage();
        bytes.writeBytes(document.getBytes(ISO_8859_1));
        List<String> ids = List.of(BROKER.send(queue, document), BROKER.send(queue, bytes));
        BytesMessage empty = BROKER.session.createBytesMessage();
        empty.writeBytes(new byte[0]);
        BROKER.send(queue, empty);
        BROKER.send(queue, BROKER.session.createTextMessage());

        assertThat(BROKER.receive(Inbox.of(FLATTENER, queue), store.sink(), 4)).containsOnly(Outcome.LOADED);

        assertThat(store.values("sku")).containsExactly("é", "b", "é", "b");
        assertThat(store.values("_source")).isEqualTo(ids);
        assertThat(BROKER.drain(queue)).isEmpty();
    }

    @Test
    void aMessageMayBeAnEnvelope() throws JMSException {
        BROKER.send(queue, "<Envelope><Body>" + order(1) + order(2) + "</Body></Envelope>");
        Flattener payloads = FLATTENER.toBuilder()
                .framing(Framing.NONE.documentsAt("/Envelope/Body/*"))
                .build();

        assertThat(BROKER.receive(Inbox.of(payloads, queue), store.sink(), 1)).containsOnly(Outcome.LOADED);
        assertThat(store.values("no")).containsExactly("1", "2");
    }

    @Test
    void failingSinkEndsReceivingAndLeavesTheMessage() throws JMSException {
        BROKER.send(queue, order(1));
        EspalierException full = new EspalierException("The disk is full");
        Inbox inbox = Inbox.of(FLATTENER, queue);
        Receiver failing = inbox.open(BROKER.factory, store.new Sink() {
            @Override
            public void commit(Source source) {
                assertThat(BROKER.unacknowledged(name)).isOne();
                throw full;
            }
        });

        assertThatThrownBy(failing::run).isSameAs(full);

        assertThat(BROKER.receive(inbox, store.sink(), 1)).containsExactly(Outcome.LOADED);
        assertThat(store.values("no")).containsExactly("1");
    }

    @Test
    void redeliveryDuringACommitWaitsAndIsNotLoaded() throws Exception {
        BROKER.send(queue, order(1));
        Inbox inbox = Inbox.of(FLATTENER, queue);
        FutureTask<List<Outcome>> second = new FutureTask<>(() -> BROKER.receive(inbox, store.sink(), 1));
        Receiver first = inbox.open(BROKER.factory, store.new Sink() {
            @Override
            public void commit(Source source) {
                BROKER.dropConsumersOf(name);
                new Thread(second).start();
                assertThatThrownBy(() -> second.get(400, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
                super.commit(source);
            }
        });

        assertThatThrownBy(first::run)
                .isInstanceOf(EspalierException.class)
                .hasMessageContaining("Cannot receive from");

        assertThat(second.get()).containsExactly(Outcome.DUPLICATE);
        assertThat(store.values("no")).containsExactly("1");
        assertThat(BROKER.drain(queue)).isEmpty();
    }

    @Test
    void receiversShareAQueueWithoutSharingKeys() throws Exception {
        CountDownLatch all = new CountDownLatch(200);
        List<Receiver> receivers = Stream.generate(
                        () -> Inbox.of(FLATTENER, queue).open(BROKER.factory, store.sink()))
                .limit(3)
                .toList();
        Set<Receiver> busy = ConcurrentHashMap.newKeySet();
        List<CompletableFuture<Void>> runs = receivers.stream()
                .map(receiver -> CompletableFuture.runAsync(
                        () -> receiver.run(receipt -> {
                            busy.add(receiver);
                            all.countDown();
                        }),
                        task -> new Thread(task).start()))
                .toList();

        for (int number = 0; number < 200; number++) {
            BROKER.send(queue, order(number));
        }
        all.await();
        receivers.forEach(Receiver::close);
        runs.forEach(CompletableFuture::join);

        assertThat(busy).hasSize(3);
        assertThat(store.values("no")).hasSize(200).doesNotHaveDuplicates();
        assertThat(store.values("_id")).hasSize(600).doesNotHaveDuplicates();
    }

    @Test
    void ordinalsCanComeFromElsewhere() throws JMSException {
        BROKER.send(queue, order(1));

        BROKER.receive(Inbox.builder(FLATTENER, queue).ordinals(() -> 7).build(), store.sink(), 1);

        assertThat(store.values("_parent_id")).containsOnly(Long.toString((7L << 32) + 1));
    }

    @Test
    void badMessageGoesBackToTheBrokerAndOthersPass() throws JMSException {
        BROKER.send(queue, "<order no='1'><line");
        BROKER.send(queue, order(2));

        assertThat(BROKER.receive(Inbox.of(FLATTENER, queue), store.sink(), 4))
                .containsExactlyInAnyOrder(Outcome.RETURNED, Outcome.RETURNED, Outcome.RETURNED, Outcome.LOADED);

        assertThat(store.values("no")).containsExactly("2");
        assertThat(BROKER.drain(BROKER.session.createQueue("dead")))
                .map(message -> message.getBody(String.class))
                .containsExactly("<order no='1'><line");
    }

    @Test
    void aBrokerThatDiscardsWhatItGivesUpOnLosesNothing() throws JMSException {
        Queue careless = BROKER.session.createQueue("careless.orders");
        Queue rejects = BROKER.session.createQueue("espalier.rejects");
        BROKER.drain(rejects);
        String id = BROKER.send(careless, "<invoice/>");

        assertThat(BROKER.receive(Inbox.of(FLATTENER, careless), store.sink(), 2))
                .containsOnly(Outcome.RETURNED);

        assertThat(BROKER.drain(rejects))
                .map(message -> message.getBody(String.class) + message.getJMSCorrelationID())
                .containsExactly("<invoice/>" + id);
    }

    @Test
    void brokerThatNeverGivesUpDoesNotBlockTheQueue() throws JMSException {
        Queue endless = BROKER.session.createQueue("endless.orders");
        BROKER.drain(BROKER.session.createQueue("espalier.rejects"));
        BROKER.send(endless, "<invoice/>");
        BROKER.send(endless, order(2));

        assertThat(BROKER.receive(Inbox.of(FLATTENER, endless), store.sink(), 26))
                .containsOnlyOnce(Outcome.MOVED, Outcome.LOADED);

        assertThat(BROKER.drain(BROKER.session.createQueue("espalier.rejects")))
                .map(message -> message.getBody(String.class))
                .containsExactly("<invoice/>");
    }

    @Test
    void badMessagesMoveToARejectQueueWhole() throws JMSException {
        Queue rejects = BROKER.newQueue();
        byte[] large = ("<order no='1'>" + "<line sku='a' qty='1'/>".repeat(20_000)).getBytes(UTF_8);
        BytesMessage bytes = BROKER.session.createBytesMessage();
        bytes.writeBytes(large);
        bytes.setStringProperty("sender", "bank");
        String id = BROKER.send(queue, bytes);
        BROKER.send(queue, BROKER.session.createMapMessage());
        BROKER.send(queue, order(2));

        assertThat(BROKER.receive(
                        Inbox.builder(FLATTENER, queue).rejectQueue(rejects).build(), store.sink(), 3))
                .containsExactly(Outcome.MOVED, Outcome.MOVED, Outcome.LOADED);

        assertThat(store.values("sku")).hasSize(2);
        try (MessageConsumer consumer = BROKER.session.createConsumer(rejects)) {
            Message moved = consumer.receive(SOON.toMillis());
            assertThat(moved.getBody(byte[].class)).isEqualTo(large);
            assertThat(moved.getStringProperty("sender")).isEqualTo("bank");
            assertThat(moved.getJMSCorrelationID()).isEqualTo(id);
            assertThat(consumer.receive(SOON.toMillis())).isInstanceOf(MapMessage.class);
        }
    }

    @Test
    void badMessagesBecomeRejectRows() throws JMSException {
        List<String> ids = List.of(
                BROKER.send(queue, "<order no='1'><line"), BROKER.send(queue, BROKER.session.createMapMessage()));
        Flattener rejecting =
                Flattener.builder(Broker.SCHEMA).badSources(OnProblem.REJECT).build();

        assertThat(BROKER.receive(Inbox.of(rejecting, queue), store.sink(), 2)).containsOnly(Outcome.SKIPPED);

        assertThat(store.values("source")).isEqualTo(ids);
        assertThat(store.values("reason").get(1)).contains("neither a text message nor a bytes message");
        assertThat(store.values("no")).isEmpty();
    }

    @Test
    void messagesWithoutIdsAreAllLoaded() throws JMSException {
        try (MessageProducer producer = BROKER.session.createProducer(queue)) {
            producer.setDisableMessageID(true);
            producer.send(BROKER.session.createTextMessage(order(1)));
            producer.send(BROKER.session.createTextMessage(order(1)));
        }

        assertThat(BROKER.receive(Inbox.of(FLATTENER, queue), store.sink(), 2)).containsOnly(Outcome.LOADED);
    }

    @Test
    void eachSubscriberOfATopicGetsItsCopy() throws JMSException {
        Topic topic = BROKER.session.createTopic("news");
        Inbox inbox = Inbox.of(FLATTENER, topic);
        try (Receiver one = inbox.open(BROKER.factory, store.sink());
                Receiver other = inbox.open(BROKER.factory, store.sink())) {
            BROKER.send(topic, order(1));

            assertThat(one.receive(SOON)).map(Receipt::rows).hasValue(3L);
            assertThat(other.receive(SOON)).map(Receipt::rows).hasValue(3L);
        }
    }

    @Test
    void subscriptionKeepsWhatItSelectsWhileNobodyListens() throws JMSException {
        Topic topic = BROKER.session.createTopic("orders");
        Inbox inbox = Inbox.builder(FLATTENER, topic)
                .subscription("warehouse")
                .selector("JMSType = 'order'")
                .build();
        inbox.open(BROKER.factory, store.sink()).close();
        Message wanted = BROKER.session.createTextMessage(order(2));
        wanted.setJMSType("order");
        BROKER.send(topic, order(1));
        BROKER.send(topic, wanted);

        BROKER.receive(inbox, store.sink(), 1);

        assertThat(store.values("no")).containsExactly("2");
    }

    @Test
    void interruptionEndsReceivingAndLeavesTheMessage() throws JMSException {
        BROKER.send(queue, order(1));
        Receiver receiver = Inbox.of(FLATTENER, queue).open(BROKER.factory, store.new Sink() {
            @Override
            public void begin(Source source, int ordinal) {
                Thread.currentThread().interrupt();
            }
        });

        assertThatThrownBy(receiver::run).hasMessageContaining("Interrupted");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(BROKER.drain(queue)).hasSize(1);
    }
}
