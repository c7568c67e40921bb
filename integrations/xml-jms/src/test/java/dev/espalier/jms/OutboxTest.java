package dev.espalier.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.build.Documents;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.parse.Flattener;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class OutboxTest {
    @RegisterExtension
    static final Broker BROKER = new Broker();

    private static Documents orders(int count) {
        List<Source> sources = IntStream.range(0, count)
                .mapToObj(Broker::order)
                .map(Source::ofString)
                .toList();
        return HierarchyBuilder.of(Broker.SCHEMA)
                .from(Flattener.of(Broker.SCHEMA).flatten(sources));
    }

    @Test
    void eachRootRowIsAMessage() throws JMSException {
        Queue queue = BROKER.newQueue();
        try (Outbox outbox = Outbox.open(BROKER.factory, queue, Outbox.Body.TEXT)) {
            assertThat(outbox.sendEach(orders(2), message -> message.setJMSType("order")))
                    .isEqualTo(2);
        }

        List<Message> sent = BROKER.drain(queue);
        assertThat(sent).map(Message::getJMSType).containsExactly("order", "order");
        assertThat(sent.get(1).getBody(String.class)).contains(Broker.order(1).replace('\'', '"'));
    }

    @Test
    void bytesAreTheDocumentAsWritten() throws JMSException {
        Queue queue = BROKER.newQueue();
        try (Outbox outbox = Outbox.open(BROKER.factory, queue, Outbox.Body.BYTES)) {
            String id = outbox.send(orders(1));

            Message sent = BROKER.drain(queue).get(0);
            assertThat(sent.getJMSMessageID()).isEqualTo(id);
            assertThat(sent.getBody(byte[].class))
                    .isEqualTo(orders(1).asString().getBytes(UTF_8));
        }
    }

    @Test
    void failedCallSendsNothing() throws JMSException {
        Queue queue = BROKER.newQueue();
        AtomicInteger seen = new AtomicInteger();
        try (Outbox outbox = Outbox.open(BROKER.factory, queue, Outbox.Body.TEXT)) {
            assertThatThrownBy(() -> outbox.sendEach(
                            orders(3),
                            message -> message.setIntProperty(seen.incrementAndGet() < 3 ? "n" : "not a name", 1)))
                    .isInstanceOf(EspalierException.class)
                    .hasMessageContaining("Cannot send to");
            outbox.send(orders(1));
        }

        assertThat(BROKER.drain(queue)).hasSize(1);
    }
}
