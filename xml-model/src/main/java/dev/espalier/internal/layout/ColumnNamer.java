package dev.espalier.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.layout.Draft.Cell;
import dev.espalier.internal.layout.Draft.Trail;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes the columns of one group, named as the user said, else as they were before, else after their path. */
final class ColumnNamer {
    /** Where names clash, the plain one goes to the content nearest the row, and to an element before an attribute. */
    private static final Comparator<Cell> BY_CLAIM = Comparator.<Cell>comparingInt(
                    cell -> cell.trail().depth() + (cell.kind() == Cell.Kind.TEXT ? 0 : 1))
            .thenComparing(Cell::kind);

    private final Draft draft;
    private final Words words;
    private final NamePool pool = new NamePool();
    private final IdentityHashMap<Cell, String> names;

    private ColumnNamer(Draft draft, Words words) {
        this.draft = draft;
        this.words = words;
        this.names = new IdentityHashMap<>(draft.cells.size());
    }

    static List<Column> columnsOf(Draft draft, GroupNamer groups, Words words) {
        ColumnNamer namer = new ColumnNamer(draft, words);
        List<String> parents = draft.uses.stream()
                .map(Draft.Use::parent)
                .filter(Objects::nonNull)
                .map(groups::nameOf)
                .distinct()
                .toList();
        Function<Column.Role, Column> generated =
                role -> namer.generated(role, groups.nameOf(draft), parents.size() == 1 ? parents.get(0) : "PARENT");
        List<Column> columns =
                new ArrayList<>(draft.leadingRoles().stream().map(generated).toList());
        Column shape = generated.apply(Column.Role.SHAPE);
        namer.nameCells(groups.earlierColumns(draft));
        draft.cells.forEach(cell -> columns.add(namer.data(cell)));
        columns.add(shape);
        return columns;
    }

    private Column generated(Column.Role role, String group, String parent) {
        ValueType type = switch (role) {
            case ID, PARENT_ID -> ValueType.LONG;
            case ORDER -> ValueType.INT;
            default -> ValueType.STRING;
        };
        String name = pool.takeOr(words.generated(role, group, parent), Stream::empty, "");
        return new Column(name, DataType.of(type), role, role == Column.Role.TYPE ? "@xsi:type" : "", "");
    }

    private Column data(Cell cell) {
        String description =
                cell.kind() == Cell.Kind.TEXT && cell.field().description().isEmpty()
                        ? cell.trail().child().description()
                        : cell.field().description();
        return new Column(
                requireNonNull(names.get(cell)), cell.field().type(), Column.Role.DATA, cell.path(), description);
    }

    private void nameCells(Map<String, String> earlier) {
        for (Cell cell : draft.cells) {
            String given = givenName(cell);
            if (!given.isEmpty()) {
                if (!pool.take(given, suffix(cell))) {
                    throw new SchemaException("The name \"" + given + "\" is used twice in the group at " + draft.path()
                            + ". Give " + cell.path() + " another name.");
                }
                names.put(cell, given);
            }
        }
        for (Cell cell : draft.cells) {
            String old = earlier.isEmpty() ? null : earlier.get(cell.path());
            if (old != null && !names.containsKey(cell) && isCurrent(old, cell) && pool.take(old, suffix(cell))) {
                names.put(cell, old);
            }
        }
        List<Cell> claimants = new ArrayList<>(draft.cells);
        claimants.sort(BY_CLAIM);
        for (Cell cell : claimants) {
            if (!names.containsKey(cell)) {
                names.put(cell, pool.takeOr(name(cell, false), () -> longerNames(cell), suffix(cell)));
            }
        }
    }

    private static String givenName(Cell cell) {
        boolean elementsText = cell.kind() == Cell.Kind.TEXT
                && cell.trail().above() != null
                && cell.label().isEmpty();
        return (elementsText ? cell.trail().child().shaping() : cell.field().shaping()).name();
    }

    /** An earlier name lapses when an element above the cell is renamed. */
    private static boolean isCurrent(String name, Cell cell) {
        for (Trail trail = cell.trail(); trail.above() != null; trail = trail.above()) {
            if (!trail.child().shaping().name().isEmpty()) {
                return name.startsWith(trail.child().shaping().name() + "_");
            }
        }
        return true;
    }

    private static String suffix(Cell cell) {
        return cell.field().type().valueType().isTemporal() ? NamePool.OFFSET : "";
    }

    private Stream<String> longerNames(Cell cell) {
        return cell.kind() == Cell.Kind.ATTRIBUTE
                ? Stream.of(name(cell, true), name(cell, false) + "_" + words.of("attr"))
                : Stream.of(name(cell, true));
    }

    private String name(Cell cell, boolean withLoneWrappers) {
        Deque<String> parts = new ArrayDeque<>();
        if (!cell.label().isEmpty()) {
            parts.push(words.of(cell.field().wildcard() != null ? "anyAttributes" : cell.label()));
        }
        for (Trail trail = cell.trail(); trail.above() != null; trail = trail.above()) {
            if (!trail.child().shaping().name().isEmpty()) {
                parts.push(trail.child().shaping().name());
                break;
            }
            if (withLoneWrappers
                    || !trail.alone()
                    || trail.depth() == cell.trail().depth()) {
                parts.push(words.of(trail.label()));
            }
        }
        if (cell.kind() == Cell.Kind.TEXT && cell.trail().above() == null) {
            parts.push(ownText(cell.trail().child().kind()));
        }
        return String.join("_", parts);
    }

    private String ownText(Child.Kind kind) {
        return switch (kind) {
            case ELEMENT -> GroupNamer.elementOf(draft).map(words::ownText).orElse(words.of("value"));
            case WILDCARD -> words.of("xml");
            case ENTRY -> words.of("value");
        };
    }
}
