package dev.espalier.jdbc.internal.db;

import dev.espalier.ledger.StoreException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;

/** Turns a driver's errors into ours, without the passwords that they may quote. */
public final class Failures {
    private static final Pattern PASSWORD =
            Pattern.compile("(?i)((?:password|pwd|secret|token)\\w*(?:=|%3D))(?:\\{[^}]*}|[^&;\\s]*)");
    private static final Pattern USER_INFO = Pattern.compile("(//[^/:@\\s]*:|:thin:[^/@\\s]*/)\\S*(?=@)");
    private static final int LONGEST = 600;

    /** Some work with a database. */
    @FunctionalInterface
    public interface Step {
        void run() throws SQLException;
    }

    /** Some work with a database that has a result. */
    @FunctionalInterface
    public interface Work<T> {
        T run() throws SQLException;
    }

    private Failures() {}

    public static void run(String action, Step step) {
        try {
            step.run();
        } catch (SQLException e) {
            throw of(action, e);
        }
    }

    public static <T> T attempt(String action, Work<T> work) {
        try {
            return work.run();
        } catch (SQLException e) {
            throw of(action, e);
        }
    }

    /** Describes a failure, as in {@code of("load orders", e)}. */
    public static StoreException of(String action, SQLException failure) {
        return new StoreException("Cannot " + action + ": " + reasonOf(failure), failure);
    }

    /** Returns what the database said, on one line. */
    public static String reasonOf(SQLException failure) {
        // A failed batch names its statement, and only the next error says why.
        SQLException reason = Objects.requireNonNullElse(failure.getNextException(), failure);
        String detail = redact(Objects.toString(reason.getMessage())).strip().replaceAll("\\s*\\n\\s*", " ");
        return detail.length() > LONGEST ? detail.substring(0, LONGEST) + "…" : detail;
    }

    /** Hides the passwords in a URL, or in text that quotes one. */
    public static String redact(String text) {
        return USER_INFO.matcher(PASSWORD.matcher(text).replaceAll("$1***")).replaceAll("$1***");
    }
}
