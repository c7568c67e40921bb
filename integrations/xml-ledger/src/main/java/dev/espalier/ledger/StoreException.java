package dev.espalier.ledger;

import dev.espalier.EspalierException;

/** A store has failed, as when its database is down. No document is to blame, and the same load may work later. */
public final class StoreException extends EspalierException {
    private static final long serialVersionUID = 1L;

    /** Creates the error. */
    public StoreException(String reason, Throwable cause) {
        super(null, reason, cause);
    }
}
