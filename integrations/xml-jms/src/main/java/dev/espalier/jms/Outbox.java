package dev.espalier.jms;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.build.Documents;
import dev.espalier.build.Writable;
import jakarta.jms.BytesMessage;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import java.io.ByteArrayOutputStream;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Sends built documents to a queue or topic as persistent messages, over a connection of its own. Not thread-safe.
 *
 * <pre>{@code
 * try (Outbox outbox = Outbox.open(connectionFactory, queue, Outbox.Body.TEXT)) {
 *     outbox.sendEach(HierarchyBuilder.of(schema).from(rows));
 * }
 * }</pre>
 *
 * <p>Each call is one transaction: if a document cannot be built or sent, nothing of that call is. A broker's failure
 * is an {@link EspalierException}.
 */
public final class Outbox implements AutoCloseable {
    /** The kinds of message that can carry a document. */
    public enum Body {
        /** A text message. */
        TEXT,
        /** A bytes message, in the encoding of the document's output options. */
        BYTES
    }

    /** Sets the headers and properties of a message that is about to be sent. */
    @FunctionalInterface
    public interface Headers {
        /** Changes the message, which already has its body. */
        void set(Message message) throws JMSException;
    }

    private final Link link;
    private final MessageProducer producer;
    private final Body body;

    private Outbox(Link link, Body body) throws JMSException {
        this.link = link;
        this.producer = link.session().createProducer(link.destination());
        this.body = body;
    }

    /** Connects. The caller closes the outbox. */
    public static Outbox open(ConnectionFactory factory, Destination destination, Body body) {
        requireNonNull(body, "body");
        return Link.open(factory, requireNonNull(destination, "destination"), link -> new Outbox(link, body));
    }

    /** Sends one document, and returns its message ID. */
    public String send(Writable document) {
        return send(document, message -> {});
    }

    /** Sends one document with your headers, and returns its message ID. */
    public String send(Writable document, Headers headers) {
        return atomically(() -> post(document, headers));
    }

    /** Sends a message for each root row, and returns how many. */
    public long sendEach(Documents documents) {
        return sendEach(documents, message -> {});
    }

    /** Sends a message with your headers for each root row, and returns how many. */
    public long sendEach(Documents documents, Headers headers) {
        return atomically(() -> {
            AtomicLong sent = new AtomicLong();
            documents.forEach(document -> {
                post(document, headers);
                sent.incrementAndGet();
            });
            return sent.get();
        });
    }

    private String post(Writable document, Headers headers) {
        try {
            Message message =
                    body == Body.TEXT ? link.session().createTextMessage(document.asString()) : bytesOf(document);
            headers.set(message);
            producer.send(message);
            return Objects.toString(message.getJMSMessageID(), "");
        } catch (JMSException | JMSRuntimeException e) {
            throw Link.failure("send to", link.destination(), e);
        }
    }

    private Message bytesOf(Writable document) throws JMSException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        document.writeTo(bytes);
        BytesMessage message = link.session().createBytesMessage();
        message.writeBytes(bytes.toByteArray());
        return message;
    }

    private <T> T atomically(Supplier<T> sending) {
        try {
            T result = sending.get();
            link.session().commit();
            return result;
        } catch (JMSException | JMSRuntimeException e) {
            throw Link.failure("send to", link.destination(), e);
        } catch (RuntimeException | Error e) {
            rollBack(e);
            throw e;
        }
    }

    private void rollBack(Throwable failure) {
        try {
            link.session().rollback();
        } catch (JMSException | RuntimeException e) {
            // The next commit must not send what is left of this call.
            failure.addSuppressed(e);
            Link.closeAfter(failure, link.connection());
        }
    }

    /** Disconnects. */
    @Override
    public void close() {
        link.close();
    }
}
