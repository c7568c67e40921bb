package dev.espalier.jms;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** The IDs of the latest messages that were dealt with, and of those under way. Thread-safe. */
final class RecentMessages {
    private final int capacity;
    private final Set<String> done = new LinkedHashSet<>();
    private final Set<String> underWay = new HashSet<>();

    RecentMessages(int capacity) {
        this.capacity = capacity;
    }

    /**
     * Returns false if a message has been dealt with, and otherwise reserves it until {@link #release}. A broker that
     * loses a receiver redelivers while that one may still be committing, so this waits to see how it ends.
     */
    synchronized boolean claim(String id) {
        try {
            while (underWay.contains(id)) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new EspalierException(Location.of(id), "Interrupted", e);
        }
        return !done.contains(id) && underWay.add(id);
    }

    synchronized void release(String id, boolean dealtWith) {
        underWay.remove(id);
        if (dealtWith && done.add(id) && done.size() > capacity) {
            done.remove(done.iterator().next());
        }
        notifyAll();
    }
}
