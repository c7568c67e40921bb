package dev.espalier;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The root of Espalier's errors. It is thrown as it is when reading or writing fails or a run is interrupted; its
 * subclasses say what must be fixed: the schema, a document's syntax, its data, or a limit.
 */
public class EspalierException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String reason;
    private final @Nullable Location location;

    /** Creates an error that belongs to no place in a document. */
    public EspalierException(String reason) {
        this(null, reason, null);
    }

    /** Creates an error whose message is the location, if any, followed by the reason. */
    public EspalierException(@Nullable Location location, String reason, @Nullable Throwable cause) {
        super(location == null ? reason : location + ": " + reason, cause);
        this.reason = reason;
        this.location = location;
    }

    /** Describes a failed read or write, as in {@code io("read", "orders.xml", e)}. */
    public static EspalierException io(String action, Object target, IOException cause) {
        return new EspalierException(null, "Cannot " + action + " " + target + ": " + describe(cause), cause);
    }

    private static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String detail = failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
        return detail != null ? detail : failure.toString();
    }

    /** Returns the message without its location. */
    public String reason() {
        return reason;
    }

    /** Returns where the error was found. */
    public Optional<Location> location() {
        return Optional.ofNullable(location);
    }
}
