package dev.espalier.internal.layout;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One group with the columns of all the groups of a plan, which must have a group for each path.
 *
 * @param columns for each group of the plan, the wide column of each of its own, or {@link Slot#NO_COLUMN}
 */
public record WideLayout(Group group, List<List<Integer>> columns) {
    public static final int ID = 0;
    public static final int PARENT_ID = 1;
    public static final int GROUP = 2;

    public static WideLayout of(Plan plan) {
        Group root = plan.groups().get(0);
        List<Column> wide = new ArrayList<>(List.of(
                new Column("_id", DataType.of(ValueType.LONG), Column.Role.ID, "", ""),
                // No foreign key: a parent with children has no row of its own.
                Column.of("_parent_id", ValueType.LONG),
                Column.of("_group", ValueType.STRING)));
        NamePool names = new NamePool(Column.Role.values().length);
        wide.forEach(column -> names.take(column.name(), ""));
        Map<String, Long> uses = plan.groups().stream()
                .flatMap(group -> group.columns().stream())
                .collect(Collectors.groupingBy(Column::name, Collectors.counting()));
        List<List<Integer>> columns = new ArrayList<>();
        for (Group group : plan.groups()) {
            List<Integer> indexes = new ArrayList<>();
            for (Column column : group.columns()) {
                boolean kept = !column.isGenerated()
                        || column.role() == Column.Role.TYPE
                        || column.role() == Column.Role.SOURCE;
                indexes.add(kept ? wide.size() : Slot.NO_COLUMN);
                if (kept) {
                    boolean plain = group.equals(root) || uses.getOrDefault(column.name(), 1L) == 1;
                    String name = plain
                            ? column.name()
                            : group.name() + "_" + column.name().replaceFirst("^_", "");
                    wide.add(new Column(
                            names.takeFirst(
                                    List.of(name), column.type().valueType().isTemporal() ? NamePool.OFFSET : ""),
                            column.type(),
                            column.role() == Column.Role.SOURCE ? column.role() : Column.Role.DATA,
                            pathOf(group, column),
                            column.description()));
                }
            }
            columns.add(List.copyOf(indexes));
        }
        return new WideLayout(Group.of(root.name(), wide), List.copyOf(columns));
    }

    private static String pathOf(Group group, Column column) {
        return column.isGenerated()
                ? ""
                : column.path().equals(".") ? group.path() : group.path() + "/" + column.path();
    }
}
