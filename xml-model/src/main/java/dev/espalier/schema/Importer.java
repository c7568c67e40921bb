package dev.espalier.schema;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaLimits;
import dev.espalier.internal.graph.Origin;
import org.jspecify.annotations.Nullable;

/** Reads a schema's sources, which waits for {@link SchemaBuilder#build()} because it depends on the options. */
@FunctionalInterface
interface Importer {
    /**
     * What an importer must respect.
     *
     * @param root the root element that the user named, as a local name or <code>{namespace}name</code>
     */
    record Request(@Nullable String root, ReadLimits readLimits, SchemaLimits limits) {}

    Origin read(Request request);
}
