package dev.espalier.jdbc.internal.db;

import dev.espalier.EspalierException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;

/** Turns a driver's errors into ours, without the passwords that they may quote. */
public final class Failures {
    private static final Pattern PASSWORD =
            Pattern.compile("(?i)((?:password|pwd|secret|token)\\w*(?:=|%3D))(?:\\{[^}]*}|[^&;\\s]*)");
    private static final Pattern USER_INFO = Pattern.compile("(//[^/:@\\s]*:|:thin:[^/@\\s]*/)\\S*(?=@)");
    private static final int LONGEST = 600;

    private Failures() {}

    /** Describes a failure, as in {@code of("load orders", e)}. */
    public static EspalierException of(String action, SQLException failure) {
        // A failed batch names its statement, and only the next error says why.
        SQLException reason = Objects.requireNonNullElse(failure.getNextException(), failure);
        String detail = redact(Objects.toString(reason.getMessage())).strip().replaceAll("\\s*\\n\\s*", " ");
        return new EspalierException(
                null,
                "Cannot " + action + ": " + (detail.length() > LONGEST ? detail.substring(0, LONGEST) + "…" : detail),
                failure);
    }

    /** Hides the passwords in a URL, or in text that quotes one. */
    public static String redact(String text) {
        return USER_INFO.matcher(PASSWORD.matcher(text).replaceAll("$1***")).replaceAll("$1***");
    }
}
