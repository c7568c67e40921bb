package dev.espalier.schema;

import dev.espalier.Group;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.layout.Slot;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes what the {@code _shape} of a row must tell when the row is migrated to another schema. Building puts
 * sibling rows in the order of their keys, so rows that keep their old keys may need a position.
 */
public final class RowShapes {
    private RowShapes() {}

    /** Returns the namespaces that a row was read with aliases for, each with the one that it was read as. */
    public static Map<String, String> aliasesIn(String shape) {
        return Shape.parse(shape).stream()
                .filter(note ->
                        note.mark() == Shape.Mark.ALIAS && note.arguments().size() == 2)
                .map(Shape.Note::arguments)
                .collect(Collectors.toMap(alias -> alias.get(1), alias -> alias.get(0), (first, second) -> first));
    }

    /** Returns whether a row's shape places its children by how far their keys are above its own. */
    public static boolean countsKeys(String shape) {
        return Shape.mayGiveOrder(shape);
    }

    /** Returns whether only their keys tell the order of the rows at two places under one parent row. */
    public static boolean alternate(HierarchicalSchema schema, Group.Place one, Group.Place other) {
        Slot parent = schema.plan().slots().get(schema.groups().indexOf(schema.group(Objects.toString(one.parent()))));
        while (true) {
            Slot first = childToward(parent, one.path());
            Slot second = childToward(parent, other.path());
            if (first.startsGroup() || !first.path().equals(second.path())) {
                return first.rank() == second.rank();
            }
            parent = first;
        }
    }

    private static Slot childToward(Slot parent, String path) {
        return parent.children().stream()
                .filter(child -> path.equals(child.path()) || path.startsWith(child.path() + "/"))
                .findFirst()
                .orElseThrow();
    }

    /** Returns the shape of a row that is ordered as though its key were so far above its parent's. */
    public static String placed(@Nullable String shape, long distance) {
        return withPosition(shape, Long.toString(distance));
    }

    /** Returns the shape of a row that has {@linkplain #placed placed} children, which they only count with. */
    public static String withPlacedChildren(@Nullable String shape) {
        return withPosition(shape);
    }

    private static String withPosition(@Nullable String shape, String... arguments) {
        StringBuilder notes = new StringBuilder(Objects.toString(shape, ""));
        Shape.note(notes, ".", Shape.Mark.POSITION, arguments);
        return notes.toString();
    }
}
