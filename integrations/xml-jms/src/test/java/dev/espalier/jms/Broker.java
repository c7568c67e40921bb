package dev.espalier.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.Source;
import dev.espalier.jms.Receipt.Outcome;
import dev.espalier.rows.RowSink;
import dev.espalier.schema.HierarchicalSchema;
import jakarta.jms.Connection;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import java.io.File;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** An ActiveMQ Artemis in this JVM. It delivers a message three times, forever from endless.*, and drops it from careless.*. */
final class Broker implements BeforeAllCallback, AfterAllCallback {
    static final HierarchicalSchema SCHEMA = HierarchicalSchema.fromSamples(
                    Source.ofString("<order no='1'><line sku='a' qty='1'/><line sku='b' qty='2'/></order>"))
            .build();
    static final Duration SOON = Duration.ofSeconds(10);
    static final Duration BRIEFLY = Duration.ofMillis(50);

    private final EmbeddedActiveMQ server = new EmbeddedActiveMQ();
    private int names;
    private Connection connection;
    ActiveMQConnectionFactory factory;
    Session session;

    static String order(int number) {
        return "<order no='" + number + "'><line sku='é' qty='1'/><line sku='b' qty='2'/></order>";
    }

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        ConfigurationImpl configuration = new ConfigurationImpl();
        configuration.setBrokerInstance(new File("target/broker"));
        configuration
                .setPersistenceEnabled(false)
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("in-vm", "vm://0")
                .addAddressSetting(
                        "#",
                        new AddressSettings().setMaxDeliveryAttempts(3).setDeadLetterAddress(SimpleString.of("dead")))
                .addAddressSetting("endless.#", new AddressSettings().setMaxDeliveryAttempts(-1))
                .addAddressSetting(
                        "careless.#",
                        new AddressSettings()
                                .setMaxDeliveryAttempts(2)
                                .setDeadLetterAddress(SimpleString.of("nowhere")));
        server.setConfiguration(configuration).start();
        factory = new ActiveMQConnectionFactory("vm://0");
        connection = factory.createConnection();
        connection.start();
        session = connection.createSession();
        session.createConsumer(session.createQueue("dead")).close();
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        connection.close();
        factory.close();
        server.stop();
    }

    Queue newQueue() throws JMSException {
        return session.createQueue("queue" + names++);
    }

    String send(Destination to, String text) throws JMSException {
        return send(to, session.createTextMessage(text));
    }

    String send(Destination to, Message message) throws JMSException {
        try (MessageProducer producer = session.createProducer(to)) {
            producer.send(message);
        }
        return message.getJMSMessageID();
    }

    /** Takes all that a queue holds. */
    List<Message> drain(Queue queue) throws JMSException {
        List<Message> messages = new ArrayList<>();
        try (MessageConsumer consumer = session.createConsumer(queue)) {
            for (Message next; (next = consumer.receive(150)) != null; ) {
                messages.add(next);
            }
        }
        return messages;
    }

    /** Returns how many messages of a queue have not been acknowledged. */
    long unacknowledged(String queue) {
        var found = server.getActiveMQServer().locateQueue(queue);
        return found.getMessagesAdded() - found.getMessagesAcknowledged();
    }

    /** Drops the connections of a queue's consumers on the broker's side, as the death of their process would. */
    void dropConsumersOf(String queue) {
        try {
            assertThat(server.getActiveMQServer().getActiveMQServerControl().closeConsumerConnectionsForAddress(queue))
                    .isTrue();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    /** Returns the outcomes of so many messages, and checks that no more come. */
    List<Outcome> receive(Inbox inbox, RowSink sink, int count) {
        try (Receiver receiver = inbox.open(factory, sink)) {
            List<Outcome> outcomes = Stream.generate(
                            () -> receiver.receive(SOON).orElseThrow().outcome())
                    .limit(count)
                    .toList();
            assertThat(receiver.receive(BRIEFLY)).isEmpty();
            return outcomes;
        }
    }
}
