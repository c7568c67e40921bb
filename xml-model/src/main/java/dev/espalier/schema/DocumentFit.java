package dev.espalier.schema;

import dev.espalier.EspalierException;
import dev.espalier.ReadLimits;
import dev.espalier.SchemaException;
import dev.espalier.SchemaLimits;
import dev.espalier.Setting;
import dev.espalier.Source;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.sample.InferredTypes;
import dev.espalier.internal.sample.Statistics;
import dev.espalier.internal.sample.Unused;
import dev.espalier.internal.sample.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fits a grammar to documents. A document that cannot be read is passed over here, since flattening it will say why.
 */
final class DocumentFit {
    private final List<Source> documents;
    private final @Nullable HierarchicalSchema earlier;
    private final ReadLimits limits;

    /** Takes the schema that is being updated, if any, all of which must stay. */
    DocumentFit(List<Source> documents, @Nullable HierarchicalSchema earlier, ReadLimits limits) {
        this.documents = documents.stream().filter(Source::isRepeatable).toList();
        this.earlier = earlier;
        this.limits = limits;
    }

    boolean hasDocuments() {
        return !documents.isEmpty();
    }

    /** Returns whether the earlier schema has only what its documents used, and these may use more. */
    boolean extendsEarlier() {
        return hasDocuments() && earlier != null && earlier.options().keepsUsed();
    }

    /** Returns the members that neither the documents nor the earlier schema have. */
    Unused unusedIn(Origin origin) {
        if (documents.isEmpty() && earlier == null) {
            throw new SchemaException(
                    "Cannot keep only what the documents use: there are none, or they can be read only once. Name some"
                            + Setting.KEEP_USED_BY.hint() + ".");
        }
        Usage usage = new Usage(origin, limits);
        if (earlier != null) {
            usage.add(earlier.unshaped());
        }
        return read(usage).unused();
    }

    /** Returns the edits that type a grammar's strings, if these edits or those of the earlier schema ask for that. */
    List<Edit> inferredTypes(Origin origin, List<Edit> edits) {
        List<Edit> before = earlier == null ? List.of() : earlier.options().edits();
        if (origin.isInferred() || !(edits.contains(InferredTypes.WANTED) || before.contains(InferredTypes.WANTED))) {
            return List.of();
        }
        if (documents.isEmpty() && earlier == null) {
            throw new SchemaException("Cannot infer types: there are no documents, or they can be read only once.");
        }
        InferredTypes types = new InferredTypes(before, limits);
        Usage usage = new Usage(origin, limits);
        usage.showValuesTo(types);
        read(usage);
        return types.edits();
    }

    private Usage read(Usage usage) {
        EspalierException failure = null;
        for (Source document : documents) {
            try {
                usage.add(document);
            } catch (EspalierException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null && usage.isEmpty() && earlier == null) {
            throw failure;
        }
        return usage;
    }

    /** Returns an XSD with its wildcards opened, if these edits or those of the earlier schema ask for that. */
    Origin opened(Origin origin, List<Edit> edits, SchemaLimits schemaLimits) {
        List<Edit> before = earlier == null ? List.of() : earlier.options().edits();
        if (!(SchemaChoices.opensWildcards(before) || SchemaChoices.opensWildcards(edits))
                || !(origin instanceof GrammarOrigin xsd)
                || Origins.kindOf(xsd) != SourceKind.XSD) {
            return origin;
        }
        List<ElementGraph> seen = new ArrayList<>();
        if (earlier != null) {
            seen.add(earlier.plan().origin().graph());
        }
        Survey survey = new Survey(limits);
        List<Source> own = documents.stream()
                .filter(document -> survey.kindOf(document, true)
                        .filter(kind -> kind.root().equals(xsd.graph().root().name()))
                        .isPresent())
                .toList();
        if (!own.isEmpty()) {
            seen.add(new Statistics(false)
                    .withRecordsAt(Edit.records(
                            Stream.concat(before.stream(), edits.stream()).toList()))
                    .add(own, limits)
                    .publish());
        }
        return xsd.opened(seen, schemaLimits);
    }
}
