package dev.espalier.ledger;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.Location;
import dev.espalier.SchemaException;
import dev.espalier.Setting;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SchemaChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How the tables of one schema differ from those of an earlier one, and what that takes. */
record TableChanges(List<Change> all) {
    private static final int LISTED = 12;

    /**
     * One difference.
     *
     * @param needs the least evolution that allows it
     * @param rewrites whether the old rows would be wrong as they are
     */
    record Change(String description, Evolution needs, boolean rewrites, boolean onlyOrder) {}

    static TableChanges between(HierarchicalSchema before, HierarchicalSchema after) {
        List<Change> changes = new ArrayList<>();
        if (!before.root().equals(after.root())) {
            changes.add(new Change(
                    "The root changes from " + before.root() + " to " + after.root(), Evolution.ALL, true, false));
        }
        for (SchemaChange change : after.changesSince(before).changes()) {
            String description = change.description() + " (" + change.path() + ")";
            boolean order = change.kind() == SchemaChange.Kind.ORDER_CHANGED;
            boolean visible = order || change.breaking();
            if (change.kind() != SchemaChange.Kind.TYPE_CHANGED) {
                boolean rewrites = visible || change.kind() == SchemaChange.Kind.NOTATION_CHANGED;
                changes.add(new Change(description, visible ? Evolution.ALL : Evolution.SAFE, rewrites, order));
            }
        }
        for (Group old : before.groups()) {
            after.findGroup(old.name()).ifPresent(now -> compareColumns(old, now, changes));
        }
        return new TableChanges(changes);
    }

    private static void compareColumns(Group old, Group now, List<Change> changes) {
        for (Column column : now.columns()) {
            String name = "Column " + now.name() + "." + column.name();
            Column was = old.findColumn(column.name())
                    .filter(found -> found.name().equals(column.name()))
                    .orElse(null);
            if (was == null && column.isGenerated()) {
                changes.add(new Change(name + " is filled for the rows that are there", Evolution.SAFE, true, false));
            } else if (was != null && !was.type().equals(column.type())) {
                boolean widens = column.type().includes(was.type());
                String how = was.type().toString().equals(column.type().toString())
                        ? " stays " + was.type() + ", but takes other values or spellings"
                        : (widens ? " widens" : " changes") + " from " + was.type() + " to " + column.type();
                changes.add(new Change(name + how, widens ? Evolution.SAFE : Evolution.ALL, !widens, false));
            }
        }
    }

    List<String> descriptions() {
        return all.stream().map(Change::description).toList();
    }

    boolean rewritesRows() {
        return all.stream().anyMatch(Change::rewrites);
    }

    boolean onlyReorders() {
        return !all.isEmpty() && all.stream().allMatch(Change::onlyOrder);
    }

    boolean areWithin(Evolution policy) {
        return all.stream().allMatch(change -> change.needs().compareTo(policy) <= 0);
    }

    /** Describes the changes that a policy does not allow. */
    SchemaException refusal(Evolution policy, @Nullable Location cause) {
        List<Change> refused = all.stream()
                .filter(change -> change.needs().compareTo(policy) > 0)
                .toList();
        Evolution enough = areWithin(Evolution.SAFE) ? Evolution.SAFE : Evolution.ALL;
        return new SchemaException(
                cause,
                "The tables would have to change in a way that the evolution \"" + nameOf(policy)
                        + "\" does not allow:\n  "
                        + refused.stream()
                                .limit(LISTED)
                                .map(Change::description)
                                .collect(Collectors.joining("\n  "))
                        + (refused.size() > LISTED ? "\n  and " + (refused.size() - LISTED) + " more" : "")
                        + "\nAllow it, which keeps every loaded row" + Setting.EVOLVE.hint(nameOf(enough))
                        + ", or load into other tables.",
                null);
    }

    private static String nameOf(Evolution policy) {
        return policy.name().toLowerCase(Locale.ROOT);
    }
}
