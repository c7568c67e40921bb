package dev.espalier;

import org.jspecify.annotations.Nullable;

/** A document is not well-formed. Whoever wrote the file must fix it. */
public final class SyntaxException extends EspalierException {
    private static final long serialVersionUID = 1L;

    /** Creates an error at a place in a document. */
    public SyntaxException(Location location, String reason, @Nullable Throwable cause) {
        super(location, reason, cause);
    }
}
