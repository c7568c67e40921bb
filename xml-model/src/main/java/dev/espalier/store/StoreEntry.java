package dev.espalier.store;

import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.util.List;
import java.util.TreeSet;

/**
 * What a {@link SchemaStore} lists about a schema.
 *
 * @param name unique in the store, ignoring case
 * @param folder where the user files it, such as {@code finance/sepa}, or empty
 * @param description the user's words, or empty
 * @param sourceKind what it was made from
 * @param root the local name of its root element
 * @param revision 1 at first, and one more each time its definition is edited or updated
 * @param transformations the names of those that it is attached to, in alphabetical order
 */
public record StoreEntry(
        String name,
        String folder,
        String description,
        SourceKind sourceKind,
        String root,
        int revision,
        List<String> transformations) {
    /** Copies the transformations. */
    public StoreEntry {
        transformations = List.copyOf(new TreeSet<>(transformations));
    }

    StoreEntry describedAs(String folder, String description) {
        return new StoreEntry(name, folder, description, sourceKind, root, revision, transformations);
    }

    StoreEntry attachedTo(List<String> transformations) {
        return new StoreEntry(name, folder, description, sourceKind, root, revision, transformations);
    }

    StoreEntry revisedTo(HierarchicalSchema schema) {
        return new StoreEntry(
                name,
                folder,
                description,
                schema.sourceKind(),
                schema.root().getLocalPart(),
                revision + 1,
                transformations);
    }
}
