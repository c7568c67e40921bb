package dev.espalier;

import org.jspecify.annotations.Nullable;

/** A schema, or a name, path or mapping used with it, is wrong. The program or its schema files must change. */
public final class SchemaException extends EspalierException {
    private static final long serialVersionUID = 1L;

    /** Creates an error that belongs to no place in a file. */
    public SchemaException(String reason) {
        super(reason);
    }

    /** Creates an error at a place in a schema file. */
    public SchemaException(@Nullable Location location, String reason, @Nullable Throwable cause) {
        super(location, reason, cause);
    }
}
