package dev.espalier.schema;

import dev.espalier.Framing;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaLimits;
import dev.espalier.internal.graph.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a schema's sources, which waits for {@link SchemaBuilder#build()} because it depends on the options. */
@FunctionalInterface
interface Importer {
    /**
     * What an importer must respect.
     *
     * @param root the root element that the user named, as a local name or <code>{namespace}name</code>
     * @param threads how many may read samples
     * @param keepSamples whether the bytes of samples stay with the schema
     * @param skipBadSamples whether samples that are broken or of another kind are left out
     * @param reviseGuesses see {@link SchemaBuilder#reviseGuesses()}
     * @param records the paths of {@link SchemaBuilder#namesAsColumns}
     * @param earlier the origin of the schema that is being updated
     */
    record Request(
            @Nullable String root,
            ReadLimits readLimits,
            Framing framing,
            SchemaLimits limits,
            int threads,
            boolean keepSamples,
            boolean skipBadSamples,
            boolean reviseGuesses,
            List<String> records,
            @Nullable Origin earlier) {}

    Origin read(Request request);
}
