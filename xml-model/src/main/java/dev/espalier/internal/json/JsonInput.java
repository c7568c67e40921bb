package dev.espalier.internal.json;

import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;

/** Opens JSON documents. Thread-safe, and worth keeping: it holds the tokenizer's table of keys. */
public final class JsonInput {
    private final ReadLimits limits;
    private final JsonFactory factory;

    public JsonInput(ReadLimits limits) {
        this.limits = limits;
        this.factory = JsonFactory.builder()
                .enable(TokenStreamFactory.Feature.INTERN_PROPERTY_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .maxStringLength(limits.maxValueSize())
                        .maxNameLength(limits.maxValueSize())
                        .maxNumberLength(limits.maxDigits())
                        .build())
                .build();
    }

    /** Opens a source, reading nothing before the first call to {@link DocumentReader#next()}. */
    public JsonReader open(Source source) {
        return open(source, null);
    }

    /** Opens a source whose elements get the attributes of {@link JsonNames} that a graph asks for. */
    public JsonReader open(Source source, @Nullable JsonMarks marks) {
        try {
            return new JsonReader(new JsonTokens(factory, limits, source.name(), source.open()), marks);
        } catch (IOException e) {
            throw EspalierException.io("read", source, e);
        }
    }
}
