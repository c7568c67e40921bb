package dev.espalier.ledger;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaVersions;
import dev.espalier.schema.SourceKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the schema that holds both the rows that are stored and those of some new sources. */
final class NextSchema {
    private final Flattener flattener;
    private final HierarchicalSchema given;
    private final @Nullable HierarchicalSchema stored;
    private final @Nullable Evolution policy;
    private final Map<Source, EspalierException> refused = new LinkedHashMap<>();
    private HierarchicalSchema schema;

    /** @throws SchemaException if the given schema itself takes more than the policy allows */
    NextSchema(
            Flattener flattener,
            HierarchicalSchema given,
            @Nullable HierarchicalSchema stored,
            @Nullable Evolution policy) {
        this.flattener = flattener;
        this.given = given;
        this.stored = stored;
        this.policy = policy;
        this.schema = stored == null ? given : SchemaVersions.union(stored, given);
        if (stored != null) {
            TableChanges changes = TableChanges.between(stored, schema);
            if (!changes.areWithin(evolution())) {
                throw changes.refusal(evolution(), null);
            }
        }
    }

    /** Returns the policy that is in force. */
    Evolution evolution() {
        return policy != null ? policy : isInferred() ? Evolution.ALL : Evolution.SAFE;
    }

    private boolean isInferred() {
        return schema.sourceKind() == SourceKind.XML_SAMPLES || schema.sourceKind() == SourceKind.JSON_SAMPLES;
    }

    /** Extends a schema that follows its documents. If some of them stand in the way, halving finds out which. */
    void extendTo(List<Source> sources) {
        if (sources.isEmpty() || !(isInferred() || (stored != null && schema.followsDocuments()))) {
            return;
        }
        try {
            schema = extended(sources);
        } catch (EspalierException failure) {
            if (Thread.currentThread().isInterrupted()) {
                throw failure;
            }
            if (sources.size() > 1) {
                extendTo(sources.subList(0, sources.size() / 2));
                extendTo(sources.subList(sources.size() / 2, sources.size()));
            } else {
                refused.put(sources.get(0), failure);
            }
        }
    }

    private HierarchicalSchema extended(List<Source> sources) {
        SchemaBuilder more = isInferred()
                ? HierarchicalSchema.fromSamples(sources)
                : schema.toBuilder().documents(sources);
        HierarchicalSchema next = schema.update(
                        more.readLimits(flattener.limits()).framing(flattener.framing()))
                .schema();
        if (stored == null) {
            return next;
        }
        // The given shaping may be of paths that only these sources bring.
        next = SchemaVersions.union(next, given);
        // Rows can note an order that is not their schema's, which spares rewriting all the others.
        if (TableChanges.between(schema, next).onlyReorders()) {
            return schema;
        }
        // What a declared schema allowed all along is no change that its default would guard against.
        TableChanges changes = TableChanges.between(stored, next);
        if (policy != null && !changes.areWithin(policy)) {
            throw changes.refusal(policy, Location.of(sources.get(0).name()));
        }
        return next;
    }

    HierarchicalSchema schema() {
        return schema;
    }

    List<EspalierException> refusals() {
        return List.copyOf(refused.values());
    }

    /** Returns a source, or if the schema could not be extended to it, one that fails in its turn like any bad file. */
    Source admit(Source source) {
        EspalierException refusal = refused.get(source);
        return refusal == null
                ? source
                : Source.of(source.name(), () -> {
                    throw refusal;
                });
    }
}
