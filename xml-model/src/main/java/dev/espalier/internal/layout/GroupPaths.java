package dev.espalier.internal.layout;

import dev.espalier.Group;
import dev.espalier.SchemaException;
import dev.espalier.internal.graph.Labels;
import dev.espalier.internal.path.MemberPath;
import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.internal.text.Messages;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the groups and columns that paths lead to, from the rows of one group or from the document. Each group of a
 * schema holds its own, as a function from a path to a column's index or -1. Thread-safe.
 */
public final class GroupPaths implements ToIntFunction<String> {
    private static final Pattern WORD = Pattern.compile("[^/:\\[*(]*");
    private static final VarHandle OF_GROUP;

    static {
        try {
            OF_GROUP = MethodHandles.privateLookupIn(Group.class, MethodHandles.lookup())
                    .findVarHandle(Group.class, "paths", ToIntFunction.class);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    /**
     * One group on the way down.
     *
     * @param place the path from the parent row's element
     * @param position which of its parent's rows there is meant, if not all
     */
    public record Leg(Group group, String place, Optional<Integer> position) {}

    /** The groups that a path enters, the last or else the one that it starts in, and its column there or -1. */
    public record Way(List<Leg> legs, Group group, Slot element, int column, boolean isElement) {}

    private final Plan plan;
    private final int group;
    private final Map<String, Way> known = new ConcurrentHashMap<>();

    private GroupPaths(Plan plan, int group) {
        this.plan = plan;
        this.group = group;
    }

    static void attachTo(Plan plan) {
        for (int i = 0; i < plan.groups().size(); i++) {
            OF_GROUP.setVolatile(plan.groups().get(i), new GroupPaths(plan, i));
        }
    }

    /**
     * Returns the paths of a group.
     *
     * @throws SchemaException if it is a flat table
     */
    public static GroupPaths of(Group group) {
        if (OF_GROUP.getVolatile(group) instanceof GroupPaths paths) {
            return paths;
        }
        throw new SchemaException("Group \"" + group.name()
                + "\" is a flat table, so no path leads to other rows. Ask for groups and columns by name.");
    }

    /** Returns the group with a name, or fails with a suggestion. */
    public static Group named(List<Group> groups, String name) {
        return groups.stream()
                .filter(group -> group.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new SchemaException("There is no group \"" + name + "\"."
                        + Messages.suggest(
                                name, groups.stream().map(Group::name).toList())));
    }

    /** Returns the way to the rows at a path, which starts at the document unless it is relative to this group's rows. */
    public Way toRows(String path, boolean relative) {
        Way way = follow(path, relative);
        if (way.legs().isEmpty() || !way.element().path().equals(".") || !way.isElement()) {
            throw new SchemaException(path + " has no rows of its own: it is in the columns of group \""
                    + way.group().name() + "\". Ask for the rows at "
                    + way.legs().stream()
                            .map(leg -> "/" + leg.place())
                            .collect(Collectors.joining("", relative ? "." : "", ""))
                    + " and read the column from them.");
        }
        return way;
    }

    /** Returns the way to the column at a path from the document. */
    public Way toColumn(String path) {
        Way way = follow(path, false);
        if (way.column() < 0) {
            List<String> below = Stream.concat(
                            way.element().children().stream().map(Slot::label),
                            Labels.ofAttributes(plan.graph(), way.element().node()).stream())
                    .toList();
            throw NodePath.refusal(
                    path,
                    "it has no column."
                            + (below.isEmpty() ? "" : " Name one of its members: " + Messages.list(below) + "."));
        }
        return way;
    }

    /**
     * Returns the index of the column at a path from a row, or -1.
     *
     * @throws SchemaException if the path is wrong, or leads to other rows
     */
    @Override
    public int applyAsInt(String path) {
        // A word that names no child was meant as a column's name, for which the group has better suggestions.
        if (WORD.matcher(path).matches()
                && plan.slots().get(group).children().stream()
                        .noneMatch(child -> child.label().equals(path))) {
            return -1;
        }
        Way way = follow(path, true);
        if (!way.legs().isEmpty()) {
            Leg first = way.legs().get(0);
            throw NodePath.refusal(
                    path,
                    first.place() + " has rows of its own, in group \""
                            + first.group().name() + "\". Reach them with children(\"" + first.place()
                            + "\") on a row of a whole result, or read the value with a view.");
        }
        return way.column();
    }

    private Way follow(String path, boolean relative) {
        if (relative && (path.startsWith("/") || path.startsWith(".."))) {
            throw NodePath.refusal(path, "it leaves the row. Go up with parent(), or ask the whole result.");
        }
        return known.computeIfAbsent((relative ? "." : "/") + path, key -> follow(member(path, relative), relative));
    }

    /** Returns a path from this group's rows as the schema spells it. */
    public String spelt(String path) {
        return member(path, true).spelt(plan.graph(), 1);
    }

    private MemberPath member(String path, boolean relative) {
        Slot own = plan.slots().get(group);
        return PathResolver.of(plan.graph(), Map.of())
                .member(path, relative ? MemberPath.at(own.child(), own.label()) : null)
                .withoutTests("Filter the rows, or use a view.");
    }

    private Way follow(MemberPath member, boolean relative) {
        int index = relative ? group : 0;
        Slot slot = plan.slots().get(index);
        List<Leg> legs = new ArrayList<>();
        if (!relative) {
            legs.add(new Leg(plan.groups().get(0), slot.label(), Optional.empty()));
        }
        for (MemberPath.Hop hop : member.hops().subList(1, member.hops().size())) {
            slot = slot.children().get(hop.index());
            if (slot.group() == Slot.EXCLUDED) {
                throw member.refusal(hop.label() + " is excluded from the schema.");
            }
            if (slot.startsGroup()) {
                index = slot.group();
                legs.add(new Leg(plan.groups().get(index), slot.path(), hop.askedPosition()));
                slot = plan.slots().get(index);
            }
        }
        int column = member.attribute() >= 0
                ? slot.attributeColumns().get(member.attribute())
                : member.attribute() == MemberPath.TYPE
                        ? slot.typeColumn()
                        : slot.textColumns().isEmpty()
                                ? Slot.NO_COLUMN
                                : slot.textColumns().get(member.text());
        return new Way(legs, plan.groups().get(index), slot, column, member.attribute() == MemberPath.TEXT);
    }
}
