package dev.espalier.ledger;

import dev.espalier.EspalierException;
import dev.espalier.Framing;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Source;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaBuilder;
import dev.espalier.schema.SchemaVersions;
import dev.espalier.schema.SourceKind;
import dev.espalier.schema.TableNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Works out the schema that holds both the rows that are stored and those of some new sources. */
final class NextSchema {
    private final Flattener flattener;
    private final HierarchicalSchema given;
    private final @Nullable HierarchicalSchema stored;
    private final @Nullable Evolution policy;
    private final Map<Source, EspalierException> refused = new LinkedHashMap<>();
    private final Set<String> otherVersions = new TreeSet<>();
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
        if (stored != null
                && !isInferred(given)
                && !stored.root().equals(given.root())
                && !TableNames.areVersions(stored, given)) {
            throw new SchemaException("The tables hold documents with the root " + stored.root() + ", and "
                    + given.root() + " is another kind. Load it into other tables.");
        }
        this.schema = stored == null ? given : SchemaVersions.union(stored, given);
        if (stored != null) {
            noteVersion(given);
            TableChanges changes = TableChanges.between(stored, schema);
            if (!changes.areWithin(evolution())) {
                throw changes.refusal(evolution(), null);
            }
        }
    }

    /** Returns the policy that is in force. */
    Evolution evolution() {
        return policy != null ? policy : schema.followsDocuments() ? Evolution.ALL : Evolution.SAFE;
    }

    /** Has documents in another version of the namespace read into the same tables, if that is allowed. */
    private boolean noteVersion(HierarchicalSchema other) {
        return evolution() == Evolution.ALL
                && !other.root().equals(schema.root())
                && TableNames.areVersions(schema, other)
                && otherVersions.add(other.root().getNamespaceURI());
    }

    private Source aliased(Source source) {
        Framing framing = source.framedByDefault(flattener.framing()).framing();
        for (String version : otherVersions) {
            framing = framing.aliasNamespace(version, schema.root().getNamespaceURI());
        }
        return otherVersions.isEmpty()
                ? source
                : source.framed(framing.onlyRoot().isPresent() ? framing.only(schema.root()) : framing);
    }

    /** Returns what the changes to the tables do not show. */
    List<String> notes() {
        return otherVersions.stream()
                .map(version -> "The namespace " + version + " is read as "
                        + schema.root().getNamespaceURI() + ", and built back as it was")
                .toList();
    }

    private boolean isInferred() {
        return isInferred(schema);
    }

    private static boolean isInferred(HierarchicalSchema schema) {
        return schema.sourceKind() == SourceKind.XML_SAMPLES || schema.sourceKind() == SourceKind.JSON_SAMPLES;
    }

    /** Extends a schema that follows its documents. If some of them stand in the way, halving finds out which. */
    void extendTo(List<Source> sources) {
        if (sources.isEmpty() || !(isInferred() || (stored != null && schema.followsDocuments()))) {
            return;
        }
        try {
            schema = extended(sources.stream().map(this::aliased).toList());
        } catch (EspalierException failure) {
            if (Thread.currentThread().isInterrupted()) {
                throw failure;
            }
            if (sources.size() > 1) {
                extendTo(sources.subList(0, sources.size() / 2));
                extendTo(sources.subList(sources.size() / 2, sources.size()));
            } else if (isOfAnotherVersion(sources.get(0))) {
                extendTo(sources);
            } else {
                refused.put(sources.get(0), failure);
            }
        }
    }

    private boolean isOfAnotherVersion(Source source) {
        try {
            return noteVersion(HierarchicalSchema.fromSamples(source)
                    .readLimits(flattener.limits())
                    .framing(flattener.framing())
                    .build());
        } catch (EspalierException justBad) {
            return false;
        }
    }

    private HierarchicalSchema extended(List<Source> sources) {
        SchemaBuilder more = isInferred()
                ? HierarchicalSchema.fromSamples(sources)
                : schema.toBuilder().documents(sources);
        more = evolution() == Evolution.ALL ? more.reviseGuesses() : more;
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
                ? aliased(source)
                : Source.of(source.name(), () -> {
                    throw refusal;
                });
    }
}
