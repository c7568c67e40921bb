package dev.espalier;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Pattern;

/** The formats of the documents that a schema can describe. */
public enum DocumentFormat {
    /** One XML document to a source, unless a {@link Framing} says otherwise. */
    XML,
    /** Any number of JSON values to a source, which covers JSON Lines. */
    JSON;

    /** White space, and what byte order marks and the wide encodings put before the first character. */
    private static final String LEADING_BYTES = " \t\r\n\0\u00EF\u00BB\u00BF\u00FE\u00FF";

    private static final Pattern JSON_NAME = Pattern.compile("(?i)\\.(json|jsonl|ndjson)$");

    /**
     * Tells the format of a source by its first character or, if that is none of <code>&lt; { [</code>, by its name.
     * A source that wraps a stream can still be read afterwards.
     *
     * @return empty if the source is empty or blank
     * @throws EspalierException if the source cannot be read
     */
    public static Optional<DocumentFormat> of(Source source) {
        if (source.parsed().isPresent()) {
            return Optional.of(XML);
        }
        try (InputStream in = new BufferedInputStream(source.peek(), 256)) {
            int first = in.read();
            while (LEADING_BYTES.indexOf(first) >= 0) {
                first = in.read();
            }
            return switch (first) {
                case -1 -> Optional.empty();
                case '<' -> Optional.of(XML);
                case '{', '[' -> Optional.of(JSON);
                default -> Optional.of(JSON_NAME.matcher(source.plainName()).find() ? JSON : XML);
            };
        } catch (IOException e) {
            throw EspalierException.io("read", source, e);
        }
    }
}
