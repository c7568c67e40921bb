package dev.espalier;

import org.jspecify.annotations.Nullable;

/** A schema passes its {@link SchemaLimits}, or an input its {@link ReadLimits}. The message names the limit. */
public final class LimitException extends EspalierException {
    private static final long serialVersionUID = 1L;

    /** Creates an error, at a place in a document if there is one. */
    public LimitException(@Nullable Location location, String reason) {
        super(location, reason, null);
    }
}
