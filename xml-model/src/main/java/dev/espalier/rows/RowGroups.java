package dev.espalier.rows;

import dev.espalier.Column;
import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.internal.layout.GroupPaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the rows of a run, in memory, by group and in document order. Immutable. */
public class RowGroups implements Iterable<RowGroup> {
    private final List<Group> groups;
    private final Map<String, RowGroup> withRows = new HashMap<>();

    /** See {@link #of}. */
    protected RowGroups(List<Group> groups, List<RowBatch> batches) {
        this.groups = List.copyOf(groups);
        Map<Group, List<RowBatch>> byGroup = new HashMap<>();
        for (RowBatch batch : batches) {
            byGroup.computeIfAbsent(batch.group(), group -> new ArrayList<>()).add(batch.within(this));
        }
        byGroup.forEach((group, ofGroup) -> withRows.put(group.name(), inDocumentOrder(RowGroup.of(group, ofGroup))));
    }

    /** Returns the rows of some batches of the given groups. Rows with generated keys are sorted by them. */
    public static RowGroups of(List<Group> groups, List<RowBatch> batches) {
        return new RowGroups(groups, batches);
    }

    private static RowGroup inDocumentOrder(RowGroup rows) {
        int id = rows.group().indexOf(Column.Role.ID);
        boolean inOrder = true;
        long last = Long.MIN_VALUE;
        for (Row row : rows) {
            if (id < 0 || row.batch().isNull(row.index(), id)) {
                return rows;
            }
            inOrder &= row.id() >= last;
            last = row.id();
        }
        return inOrder
                ? rows
                : new RowGroup(
                        rows.group(),
                        rows.stream().sorted(Comparator.comparingLong(Row::id)).toList());
    }

    /** Returns every group, with rows or not. */
    public List<Group> groups() {
        return groups;
    }

    /**
     * Returns the rows of the group with this name.
     *
     * @throws SchemaException if there is no such group
     */
    public RowGroup group(String name) {
        RowGroup rows = withRows.get(name);
        return rows != null ? rows : rowsOf(GroupPaths.named(groups, name));
    }

    private RowGroup rowsOf(Group group) {
        RowGroup rows = withRows.get(group.name());
        return rows != null ? rows : new RowGroup(group, List.of());
    }

    /**
     * Returns the rows at an XPath, such as {@code /Invoice/InvoiceLine}. Of a shared group, that is this use only.
     *
     * @throws SchemaException if the path is not that of a group
     */
    public RowGroup at(String path) {
        return rowsAlong(GroupPaths.of(groups.get(0)).toRows(path, false), null);
    }

    /**
     * Returns the cells at an XPath, such as {@code /Invoice/InvoiceLine/Item/Name}: one for each row that could hold
     * the value, null where it does not.
     *
     * @throws SchemaException if the path is not that of a column
     */
    public List<@Nullable Object> valuesAt(String path) {
        GroupPaths.Way way = GroupPaths.of(groups.get(0)).toColumn(path);
        return rowsAlong(way, null)
                .values(way.group().columns().get(way.column()).name());
    }

    /** Returns the rows at the end of a way, which starts at a row or else at the documents. */
    RowGroup rowsAlong(GroupPaths.Way way, @Nullable Row start) {
        List<GroupPaths.Leg> legs = way.legs();
        List<Row> rows = start != null
                ? List.of(start)
                : rowsOf(legs.get(0).group())
                        .filter(row -> row.parentId().isEmpty())
                        .rows();
        for (GroupPaths.Leg leg : legs.subList(start != null ? 0 : 1, legs.size())) {
            int path = leg.group().indexOf(Column.Role.PATH);
            rows = rows.stream()
                    .flatMap(parent -> rowsOf(leg.group()).childrenOf(parent).stream()
                            .filter(row ->
                                    path < 0 || leg.place().equals(row.batch().getString(row.index(), path)))
                            .skip(leg.position().orElse(1) - 1L)
                            .limit(leg.position().isPresent() ? 1 : Long.MAX_VALUE))
                    .toList();
        }
        return new RowGroup(way.group(), rows);
    }

    Optional<Row> parentOf(Row row) {
        OptionalLong id = row.parentId();
        return row.group().places().stream()
                .map(Group.Place::parent)
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(parent -> id.isEmpty() ? Stream.empty() : group(parent).withId(id.getAsLong()).stream())
                .findFirst();
    }

    /** Returns the groups that have rows, in the order of {@link #groups()}. */
    public Stream<RowGroup> stream() {
        return filled().stream();
    }

    /** Iterates over the groups that have rows. */
    @Override
    public Iterator<RowGroup> iterator() {
        return filled().iterator();
    }

    private List<RowGroup> filled() {
        List<RowGroup> filled = new ArrayList<>();
        for (Group group : groups) {
            RowGroup rows = withRows.get(group.name());
            if (rows != null && rows.size() > 0) {
                filled.add(rows);
            }
        }
        return filled;
    }

    /** Returns the first rows of each group as tables. */
    @Override
    public String toString() {
        return stream().map(RowGroup::toString).collect(Collectors.joining("\n\n"));
    }
}
