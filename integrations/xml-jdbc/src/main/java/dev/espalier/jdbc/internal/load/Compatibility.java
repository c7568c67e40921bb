package dev.espalier.jdbc.internal.load;

import dev.espalier.SchemaException;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaChange;
import dev.espalier.schema.SchemaUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether rows can be added to the tables of an earlier load. */
final class Compatibility {
    private static final int LISTED = 12;

    private Compatibility() {}

    /** Refuses content that would break the tables that are there, or misread their rows. */
    static void require(Content content, List<Entry> wanted, @Nullable HierarchicalSchema stored, List<Entry> loaded) {
        HierarchicalSchema schema = content.schema();
        List<String> changes = schema != null && stored != null
                ? between(stored, schema, loaded, wanted)
                : betweenViews(loaded, wanted);
        if (!changes.isEmpty()) {
            throw new SchemaException("The tables of \"" + content.name() + "\" were loaded with another schema:\n  "
                    + String.join("\n  ", changes.subList(0, Math.min(LISTED, changes.size())))
                    + (changes.size() > LISTED ? "\n  and " + (changes.size() - LISTED) + " more" : "")
                    + "\nReplace the tables (--mode replace), or load into another database or database schema.");
        }
    }

    private static List<String> between(
            HierarchicalSchema stored, HierarchicalSchema schema, List<Entry> loaded, List<Entry> wanted) {
        SchemaUpdate update = schema.changesSince(stored);
        List<String> breaking = new ArrayList<>();
        if (!stored.root().equals(schema.root())) {
            breaking.add("BREAKING: The root changes from " + stored.root() + " to " + schema.root());
        }
        for (Entry old : loaded) {
            if (!old.parent().isEmpty()
                    && wanted.stream()
                            .anyMatch(now -> now.name().equals(old.name())
                                    && !now.parent().equals(old.parent()))) {
                breaking.add("BREAKING: Rows of " + old.name() + " no longer all have their parent in " + old.parent());
            }
        }
        // A row notes the order of its children only where that is not the schema's.
        boolean reordered =
                update.changes().stream().anyMatch(change -> change.kind() == SchemaChange.Kind.ORDER_CHANGED);
        return breaking.isEmpty() && !update.isBreaking() && !reordered
                ? List.of()
                : Stream.concat(breaking.stream(), update.changes().stream().map(SchemaChange::toString))
                        .toList();
    }

    /** Any change to a view is breaking, since the sources that are loaded would not be read again for it. */
    private static List<String> betweenViews(List<Entry> loaded, List<Entry> wanted) {
        List<String> before = describe(loaded);
        List<String> after = describe(wanted);
        return Stream.concat(
                        before.stream()
                                .filter(column -> !after.contains(column))
                                .map(column -> column + " is removed"),
                        after.stream()
                                .filter(column -> !before.contains(column))
                                .map(column -> column + " is added"))
                .toList();
    }

    private static List<String> describe(List<Entry> entries) {
        return entries.stream()
                .filter(entry -> entry.kind() == Entry.Kind.GROUP)
                .flatMap(entry -> entry.columns().entrySet().stream()
                        .map(column -> "Column " + entry.name() + "." + column.getKey() + " " + column.getValue()))
                .toList();
    }
}
