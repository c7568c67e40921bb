package dev.espalier.ledger;

import java.time.Instant;

/**
 * A line of the ledger.
 *
 * @param ordinal the high half of the keys of its rows
 * @param rows how many rows it gave when it was loaded
 * @param loadedAt when it was read
 */
public record LoadedSource(Fingerprint fingerprint, int ordinal, long rows, Instant loadedAt) {
    /** Returns the name that it was loaded under, as {@code _source} shows it. */
    public String name() {
        return fingerprint.name();
    }

    /** Returns the hash of its content, in hexadecimal. */
    public String sha256() {
        return fingerprint.sha256();
    }
}
