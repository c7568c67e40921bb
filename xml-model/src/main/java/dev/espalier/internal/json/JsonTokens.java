package dev.espalier.internal.json;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SyntaxException;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Limit;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/** Jackson's tokens of one document, within the read limits and with its failures turned into ours. */
final class JsonTokens implements AutoCloseable {
    private static final int TOKENS_BETWEEN_CHECKS = 1 << 12;
    /** Jackson's advice on its own settings, and its way to cite a place, mean nothing to our users. */
    private static final String JACKSON_ASIDES =
            ": enable `.*| \\(not recognized as one since.*| \\((?:for \\w+ starting|start marker) at .*";

    private final JsonFactory factory;
    private final ReadLimits limits;
    private final String source;
    private final InputStream input;
    // Copies of the limits that every value is checked against.
    private final int maxNesting;
    private final int maxValueSize;

    @SuppressWarnings("NullAway.Init") // Set by the first next(), before which there is no token to ask about.
    private JsonParser parser;

    private int untilCheck;

    JsonTokens(JsonFactory factory, ReadLimits limits, String source, InputStream input) {
        this.factory = factory;
        this.limits = limits;
        this.source = source;
        this.input = input;
        this.maxNesting = limits.maxNesting();
        this.maxValueSize = limits.maxValueSize();
    }

    /** Returns the next token where no key can come, or null at the end. */
    @Nullable
    JsonToken next() {
        try {
            if (--untilCheck < 0) {
                check();
            }
            return parser.nextToken();
        } catch (JacksonException e) {
            throw failure(e);
        }
    }

    private void check() {
        untilCheck = TOKENS_BETWEEN_CHECKS;
        if (Thread.currentThread().isInterrupted()) {
            throw new EspalierException(location(), "Interrupted", new InterruptedException());
        }
        if (parser == null) {
            parser = factory.createParser(ObjectReadContext.empty(), input);
        }
    }

    /** Returns the next key of an object, or null at its end. */
    @Nullable
    String nextKey() {
        try {
            return parser.nextName();
        } catch (JacksonException e) {
            throw failure(e);
        }
    }

    /** Reads the spelling of the current scalar. A string that is never asked for is checked but not decoded. */
    void readText(Chars into) {
        try {
            char[] buffer = parser.getStringCharacters();
            int start = parser.getStringOffset();
            into.set(buffer, start, start + parser.getStringLength());
        } catch (JacksonException e) {
            throw failure(e);
        }
        if (into.length() > maxValueSize) {
            throw Limit.VALUE_SIZE.passed(limits, location());
        }
    }

    void checkNesting(int depth) {
        if (depth > maxNesting) {
            throw Limit.NESTING.passed(limits, location());
        }
    }

    Location location() {
        return locate(parser == null ? null : parser.currentTokenLocation());
    }

    long bytesRead() {
        TokenStreamLocation at = parser == null ? TokenStreamLocation.NA : parser.currentLocation();
        return Math.max(0, Math.max(at.getByteOffset(), at.getCharOffset()));
    }

    private Location locate(@Nullable TokenStreamLocation at) {
        return at == null
                ? Location.of(source)
                : new Location(source, Math.max(0, at.getLineNr()), Math.max(0, at.getColumnNr()), "");
    }

    private EspalierException failure(JacksonException cause) {
        String complaint = String.valueOf(cause.getOriginalMessage());
        if (cause.getCause() instanceof IOException failedRead) {
            return EspalierException.io("read", source, failedRead);
        }
        if (cause instanceof StreamConstraintsException) {
            Limit limit = complaint.startsWith("Number")
                    ? Limit.DIGITS
                    : complaint.contains("length") ? Limit.VALUE_SIZE : Limit.NAMES;
            return limit.passed(limits, location());
        }
        String reason = "This is not valid JSON. " + complaint.replaceAll(JACKSON_ASIDES, "") + ".";
        if (complaint.contains("end-of-input")) {
            reason = "The JSON ends before its last value does. The file may have been cut short.";
        } else if (complaint.contains("UTF-8")) {
            reason += " JSON must be saved as UTF-8.";
        }
        return new SyntaxException(
                cause.getLocation() == null ? location() : locate(cause.getLocation()), reason, cause);
    }

    @Override
    public void close() {
        try (input) {
            if (parser != null) {
                parser.close();
            }
        } catch (IOException | JacksonException e) {
            throw new EspalierException(Location.of(source), "Cannot close the source", e);
        }
    }
}
