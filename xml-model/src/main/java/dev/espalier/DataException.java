package dev.espalier;

import org.jspecify.annotations.Nullable;

/** Well-formed content or a row does not fit: an unknown element, a value of the wrong type, a row with no parent. */
public class DataException extends EspalierException {
    private static final long serialVersionUID = 1L;

    /** Creates an error that belongs to no place in a document. */
    public DataException(String reason) {
        super(reason);
    }

    /** Creates an error at a place in a document. */
    public DataException(Location location, String reason) {
        super(location, reason, null);
    }

    /** Creates an error that another failure caused. */
    public DataException(@Nullable Location location, String reason, @Nullable Throwable cause) {
        super(location, reason, cause);
    }
}
