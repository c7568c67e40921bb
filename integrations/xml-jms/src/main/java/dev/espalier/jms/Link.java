package dev.espalier.jms;

import dev.espalier.EspalierException;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Session;

/** A connection of our own with one transacted session. Closing it rolls back whatever was not committed. */
record Link(Connection connection, Session session, Destination destination) {
    @FunctionalInterface
    interface User<T> {
        T on(Link link) throws JMSException;
    }

    static <T> T open(ConnectionFactory factory, Destination destination, User<T> user) {
        try {
            Connection connection = factory.createConnection();
            try {
                T opened = user.on(
                        new Link(connection, connection.createSession(true, Session.SESSION_TRANSACTED), destination));
                connection.start();
                return opened;
            } catch (JMSException | RuntimeException e) {
                closeAfter(e, connection);
                throw e;
            }
        } catch (JMSException | JMSRuntimeException e) {
            throw failure("connect to", destination, e);
        }
    }

    static EspalierException failure(String action, Destination destination, Exception cause) {
        return new EspalierException(null, "Cannot " + action + " " + destination + ": " + cause.getMessage(), cause);
    }

    static void closeAfter(Throwable failure, Connection connection) {
        try {
            close(connection);
        } catch (JMSException | RuntimeException e) {
            failure.addSuppressed(e);
        }
    }

    void close() {
        try {
            close(connection);
        } catch (JMSException | JMSRuntimeException e) {
            throw failure("disconnect from", destination, e);
        }
    }

    private static void close(Connection connection) throws JMSException {
        // Providers give up closing on an interrupted thread, and would hold on to their messages.
        boolean interrupted = Thread.interrupted();
        try {
            connection.close();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
