package dev.espalier.internal.input;

import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.Source;
import dev.espalier.internal.json.JsonInput;
import dev.espalier.internal.tokenizer.XmlInput;
import dev.espalier.internal.xml.DocumentReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Opens each source as XML or as JSON, whichever it starts as. */
final class AnyFormatInput implements DocumentInput {
    private final XmlInput xml;
    private final ReadLimits limits;
    private volatile @Nullable JsonInput json;

    AnyFormatInput(ReadLimits limits) {
        this.xml = new XmlInput(limits);
        this.limits = limits;
    }

    @Override
    public DocumentReader open(Source source) {
        if (source.isRepeatable()) {
            return open(source, DocumentFormat.of(source));
        }
        try {
            InputStream in = new BufferedInputStream(source.open());
            try {
                in.mark(Integer.MAX_VALUE);
                Optional<DocumentFormat> format =
                        DocumentFormat.of(Source.of(in).named(source.name()));
                in.reset();
                in.mark(0);
                return open(Source.of(source.name(), () -> in), format);
            } catch (IOException | RuntimeException e) {
                in.close();
                throw e;
            }
        } catch (IOException e) {
            throw EspalierException.io("read", source, e);
        }
    }

    private DocumentReader open(Source source, Optional<DocumentFormat> format) {
        if (!format.equals(Optional.of(DocumentFormat.JSON))) {
            return xml.open(source);
        }
        // Made on demand, because loading Jackson is a good part of a command's start-up.
        JsonInput input = json;
        if (input == null) {
            input = new JsonInput(limits);
            json = input;
        }
        return input.open(source);
    }
}
