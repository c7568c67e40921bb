package dev.espalier.schema;

import java.util.List;
import java.util.stream.Collectors;

/**
 * An updated schema, and how it differs from the one before. Every name that no change mentions is as it was.
 *
 * @param schema the updated schema
 * @param changes those that break consumers first
 */
public record SchemaUpdate(HierarchicalSchema schema, List<SchemaChange> changes) {
    /** Copies the changes. */
    public SchemaUpdate {
        changes = List.copyOf(changes);
    }

    /** Returns whether any change would break a consumer of the old schema. */
    public boolean isBreaking() {
        return changes.stream().anyMatch(SchemaChange::breaking);
    }

    /** Returns the changes, one to a line. */
    @Override
    public String toString() {
        return changes.isEmpty()
                ? "No changes"
                : changes.stream().map(SchemaChange::toString).collect(Collectors.joining("\n"));
    }
}
