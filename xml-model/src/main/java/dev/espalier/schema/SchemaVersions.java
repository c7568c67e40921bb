package dev.espalier.schema;

import dev.espalier.ReadLimits;
import dev.espalier.SchemaLimits;
import dev.espalier.internal.graph.GraphUnion;
import dev.espalier.internal.graph.Origin;
import dev.espalier.internal.sample.Statistics;
import dev.espalier.internal.sample.Unused;
import dev.espalier.internal.sample.Usage;
import java.util.stream.Stream;

/** Joins versions of a schema, for tables that keep the rows of both. */
public final class SchemaVersions {
    private SchemaVersions() {}

    /**
     * Returns the schema that takes the documents of both. It has the names of the earlier one and the shaping of both.
     * Where two grammars disagree, an element is optional and a type is the wider, or text. A grammar takes the place
     * of samples. Later samples count only if they add to the earlier ones without contradicting them.
     */
    public static HierarchicalSchema union(HierarchicalSchema earlier, HierarchicalSchema later) {
        SchemaChoices old = earlier.options();
        SchemaChoices now = later.options();
        Origin origin = later.plan().origin();
        Unused unused = now.unused();
        if (origin.isInferred() && onlyAdds(earlier, later)) {
            SampleOrigin known = (SampleOrigin) earlier.plan().origin();
            Statistics both = known.statistics()
                    .copy()
                    .absorb(((SampleOrigin) origin).statistics().copy(), ReadLimits.DEFAULT);
            origin = new SampleOrigin(both.publish(), both, known.files());
        } else if (origin.isInferred()) {
            origin = earlier.plan().origin();
            unused = old.unused();
        } else if (!origin.isInferred() && !earlier.plan().origin().isInferred()) {
            origin = Origins.withGraph(
                    origin,
                    GraphUnion.of(origin.graph(), earlier.plan().origin().graph()));
            unused = old.keepsUsed() && now.keepsUsed() ? unusedByBoth(origin, earlier, later) : Unused.NONE;
        }
        Origin joined = origin;
        SchemaChoices options = new SchemaChoices(
                old.layout(),
                old.naming(),
                old.limits(),
                Stream.concat(old.edits().stream().filter(edit -> !now.edits().contains(edit)), now.edits().stream())
                        .toList(),
                unused);
        return new SchemaBuilder(request -> joined, new HierarchicalSchema(earlier.plan(), options))
                .limits(now.limits().equals(SchemaLimits.DEFAULT) ? old.limits() : now.limits())
                .layout(now.layout() == SchemaChoices.DEFAULT.layout() ? old.layout() : now.layout())
                .naming(now.naming() == SchemaChoices.DEFAULT.naming() ? old.naming() : now.naming())
                .build();
    }

    private static Unused unusedByBoth(Origin origin, HierarchicalSchema earlier, HierarchicalSchema later) {
        Usage usage = new Usage(origin, ReadLimits.DEFAULT);
        usage.add(earlier.unshaped());
        usage.add(later.unshaped());
        return usage.unused();
    }

    private static boolean onlyAdds(HierarchicalSchema earlier, HierarchicalSchema later) {
        var changes = later.changesSince(earlier).changes();
        return earlier.sourceKind() == later.sourceKind()
                && earlier.root().equals(later.root())
                && !changes.isEmpty()
                && changes.stream()
                        .allMatch(change -> change.kind() == SchemaChange.Kind.GROUP_ADDED
                                || change.kind() == SchemaChange.Kind.COLUMN_ADDED);
    }
}
