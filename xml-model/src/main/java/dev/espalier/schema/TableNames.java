package dev.espalier.schema;

import dev.espalier.internal.graph.ElementGraph;
import dev.espalier.internal.layout.Decisions;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets several kinds of document keep their tables side by side, in one database schema or one folder. */
public final class TableNames {
    private TableNames() {}

    /**
     * Finds the stored schema whose tables a schema's documents belong in. That has the same root and table prefix, or
     * else is another {@linkplain #areVersions version}.
     *
     * @param others the other kinds that are being stored now, whose tables are no one else's
     */
    public static Optional<HierarchicalSchema> predecessorOf(
            HierarchicalSchema schema, Collection<HierarchicalSchema> stored, Collection<HierarchicalSchema> others) {
        List<HierarchicalSchema> candidates = stored.stream()
                .filter(old -> old.tablePrefix().equals(schema.tablePrefix()))
                .toList();
        return candidates.stream()
                .filter(old -> old.root().equals(schema.root()))
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(old -> areVersions(old, schema)
                                && others.stream()
                                        .noneMatch(other -> other.root().equals(old.root())))
                        .findFirst());
    }

    /**
     * Returns whether two schemas look like versions of one standard. Their roots then have a child in common, and differ
     * only in the numbers in their namespaces, or in having one.
     */
    public static boolean areVersions(HierarchicalSchema one, HierarchicalSchema other) {
        List<String> stems = Stream.of(one, other)
                .map(schema -> schema.root().getNamespaceURI().replaceAll("^https?|[vV]?\\d|\\W", ""))
                .filter(stem -> !stem.isEmpty())
                .distinct()
                .toList();
        return one.root().getLocalPart().equals(other.root().getLocalPart())
                && stems.size() < 2
                && !Collections.disjoint(childrenOfRoot(one), childrenOfRoot(other));
    }

    private static Set<String> childrenOfRoot(HierarchicalSchema schema) {
        ElementGraph graph = schema.plan().origin().graph();
        return graph.nodeOf(graph.root()).children().stream()
                .map(child -> child.name().getLocalPart())
                .collect(Collectors.toSet());
    }

    /** Returns the schema with the name of its kind before each group that has one of some names, ignoring case. */
    public static HierarchicalSchema apartFrom(Collection<String> taken, HierarchicalSchema schema) {
        Set<String> lower =
                taken.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        if (schema.groups().stream()
                .noneMatch(group -> lower.contains(group.name().toLowerCase(Locale.ROOT)))) {
            return schema;
        }
        String kind = KindNames.of(schema.root());
        String lead = schema.tablePrefix();
        String mark = (schema.options().naming() == Naming.ORACLE ? kind.toUpperCase(Locale.ROOT) : kind) + "_";
        Decisions renamed = schema.plan()
                .decisions()
                .renaming(
                        taken,
                        name -> name.startsWith(lead) ? lead + mark + name.substring(lead.length()) : mark + name);
        return schema.laidOutWith(renamed);
    }
}
