package dev.espalier.assertj;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.rows.Row;
import dev.espalier.rows.RowGroup;
import dev.espalier.rows.RowGroups;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Assertions on all the rows of a run. */
public final class RowGroupsAssert extends EspalierAssert<RowGroupsAssert, RowGroups> {
    RowGroupsAssert(@Nullable RowGroups actual) {
        super(actual, RowGroupsAssert.class);
    }

    /** Goes on to the rows of the group with this name. */
    public RowGroupAssert group(String name) {
        return described(new RowGroupAssert(find(rows -> rows.group(name)), actual));
    }

    /** Goes on to the rows at an XPath; of a shared group, that is this use only. */
    public RowGroupAssert at(String path) {
        return described(new RowGroupAssert(find(rows -> rows.at(path)), actual));
    }

    /** Checks that each row's parent is there, in a group that can be its parent, unless the row is a root. */
    public RowGroupsAssert hasNoOrphans() {
        Map<String, Set<Long>> ids = find(RowGroups::stream)
                .filter(rows -> rows.group().indexOf(Column.Role.ID) >= 0)
                .collect(Collectors.toMap(
                        rows -> rows.group().name(),
                        rows -> rows.stream().map(Row::id).collect(Collectors.toSet())));
        List<String> tables = actual.stream()
                .filter(rows -> !rows.group().places().isEmpty())
                .map(rows ->
                        rows.filter(row -> row.group().places().stream().noneMatch(place -> isAt(place, row, ids))))
                .filter(orphans -> orphans.size() > 0)
                .map(RowGroup::toString)
                .toList();
        if (!tables.isEmpty()) {
            throw failure("Expected no orphans, but these rows have no parent:\n%s", String.join("\n\n", tables));
        }
        return this;
    }

    private static boolean isAt(Group.Place place, Row row, Map<String, Set<Long>> ids) {
        OptionalLong parent = row.parentId();
        return place.parent() == null
                ? parent.isEmpty()
                : parent.isPresent()
                        && ids.getOrDefault(place.parent(), Set.of()).contains(parent.getAsLong());
    }
}
