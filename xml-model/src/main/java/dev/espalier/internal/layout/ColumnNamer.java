package dev.espalier.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.layout.GroupDraft.Cell;
import dev.espalier.internal.layout.GroupDraft.Trail;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes the columns of one group, named as the user said, else as they were before, else after their path. */
final class ColumnNamer {
    /** The bytes that a name may need to differ from its like. */
    private static final int CLASH_MARK = "_attr".length();

    private final GroupDraft draft;
    private final Words words;
    private final NamePool pool;
    private final IdentityHashMap<Cell, String> names = new IdentityHashMap<>();

    private ColumnNamer(GroupDraft draft, Words words) {
        this.draft = draft;
        this.words = words;
        this.pool = new NamePool(draft.cells.size() + Column.Role.values().length);
    }

    static List<Column> columnsOf(GroupDraft draft, GroupNamer groups, Words words) {
        ColumnNamer namer = new ColumnNamer(draft, words);
        String parent = soleParent(draft).map(groups::nameOf).orElse("PARENT");
        List<Column> columns = new ArrayList<>(draft.width());
        for (Column.Role role : draft.leadingRoles()) {
            columns.add(namer.generated(role, groups.nameOf(draft), parent));
        }
        Column shape = namer.generated(Column.Role.SHAPE, groups.nameOf(draft), parent);
        namer.nameCells(groups.earlierColumns(draft));
        for (Cell cell : draft.cells) {
            columns.add(namer.data(cell, requireNonNull(namer.names.get(cell))));
        }
        columns.add(shape);
        return columns;
    }

    private static Optional<GroupDraft> soleParent(GroupDraft draft) {
        Set<GroupDraft> parents = new HashSet<>(draft.parents());
        return parents.size() == 1 ? Optional.of(parents.iterator().next()) : Optional.empty();
    }

    private Column generated(Column.Role role, String group, String parent) {
        ValueType type = switch (role) {
            case ID, PARENT_ID -> ValueType.LONG;
            case ORDER -> ValueType.INT;
            default -> ValueType.STRING;
        };
        String name = pool.takeFirst(List.of(words.generated(role, group, parent)), "");
        return new Column(name, DataType.of(type), role, role == Column.Role.TYPE ? "@xsi:type" : "", "");
    }

    private Column data(Cell cell, String name) {
        String description = cell.field().description();
        if (cell.kind() == Cell.Kind.TEXT && description.isEmpty()) {
            description = cell.trail().above() == null
                    ? draft.description()
                    : cell.trail().child().description();
        }
        return new Column(name, cell.field().type(), Column.Role.DATA, cell.path(), description);
    }

    private void nameCells(Map<String, String> earlier) {
        draft.cells.forEach(this::takeGivenName);
        for (Cell cell : earlier.isEmpty() ? List.<Cell>of() : draft.cells) {
            String old = earlier.get(cell.path());
            if (old != null && !names.containsKey(cell) && isCurrent(old, cell) && pool.take(old, suffix(cell))) {
                names.put(cell, old);
            }
        }
        if (names.size() < draft.cells.size()) {
            nameAfterPaths();
        }
    }

    private void nameAfterPaths() {
        List<Cell> claims = new ArrayList<>(draft.cells);
        claims.sort(Comparator.comparingInt(ColumnNamer::rank));
        List<String> plain = plainNames(claims);
        for (int i = 0; i < claims.size(); i++) {
            Cell cell = claims.get(i);
            if (!names.containsKey(cell)) {
                String name = pool.takeShortened(plain.get(i), suffix(cell));
                names.put(cell, name != null ? name : pool.takeFirst(candidates(cell, plain.get(i)), suffix(cell)));
            }
        }
    }

    /** Orders the claims to a plain name: the content nearest the row first, and an element before an attribute. */
    private static int rank(Cell cell) {
        int afterText = switch (cell.kind()) {
            case TEXT -> 0;
            case ATTRIBUTE -> 4;
            case TYPE -> 5;
        };
        return cell.trail().depth() * 3 + afterText;
    }

    private List<String> plainNames(List<Cell> cells) {
        List<List<String>> steps = new ArrayList<>();
        List<String> whole = new ArrayList<>();
        boolean fit = true;
        for (Cell cell : cells) {
            steps.add(steps(cell, false));
            whole.add(String.join("_", steps.get(steps.size() - 1)));
            fit &= NamePool.bytes(whole.get(whole.size() - 1)) <= room(cell) - CLASH_MARK;
        }
        if (fit) {
            return whole;
        }
        NameShortener shortener =
                new NameShortener(words.of(draft.firstUse().trail().label()));
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < cells.size(); i++) {
            Cell cell = cells.get(i);
            int room = room(cell) - (seen.add(whole.get(i)) ? 0 : CLASH_MARK);
            shortener.add(steps.get(i), !givenPrefix(cell).isEmpty(), room);
        }
        return shortener.shorten();
    }

    private static int room(Cell cell) {
        return NamePool.MAX_BYTES - suffix(cell).length();
    }

    private void takeGivenName(Cell cell) {
        String given = givenName(cell);
        if (given.isEmpty()) {
            return;
        }
        if (!pool.take(given, suffix(cell))) {
            throw new SchemaException("The name \"" + given + "\" is used twice in the group at " + draft.path()
                    + ". Give " + cell.path() + " another name.");
        }
        names.put(cell, given);
    }

    private static String givenName(Cell cell) {
        boolean elementsText = cell.kind() == Cell.Kind.TEXT
                && cell.trail().above() != null
                && cell.label().isEmpty();
        return (elementsText ? cell.trail().child().shaping() : cell.field().shaping()).name();
    }

    /** An earlier name lapses when an element above the cell is renamed. */
    private static boolean isCurrent(String name, Cell cell) {
        String prefix = givenPrefix(cell);
        return prefix.isEmpty() || name.startsWith(prefix + "_");
    }

    /** Returns the name that the user gave to the nearest element above the cell, or nothing. */
    private static String givenPrefix(Cell cell) {
        for (Trail trail = cell.trail(); trail.above() != null; trail = trail.above()) {
            if (!trail.child().shaping().name().isEmpty()) {
                return trail.child().shaping().name();
            }
        }
        return "";
    }

    private static String suffix(Cell cell) {
        return cell.field().type().valueType().isTemporal() ? NamePool.OFFSET : "";
    }

    private List<String> candidates(Cell cell, String plain) {
        List<String> candidates = new ArrayList<>(List.of(plain));
        String withWrappers = String.join("_", steps(cell, true));
        if (NamePool.bytes(withWrappers) <= room(cell)) {
            candidates.add(withWrappers);
        }
        if (cell.kind() == Cell.Kind.ATTRIBUTE) {
            candidates.add(plain + "_" + words.of("attr"));
        }
        return candidates;
    }

    private List<String> steps(Cell cell, boolean withLoneWrappers) {
        List<String> steps = new ArrayList<>();
        if (cell.kind() == Cell.Kind.TEXT && cell.trail().above() == null) {
            steps.add(ownText(cell.trail().child().kind()));
        }
        for (Trail trail = cell.trail(); trail.above() != null; trail = trail.above()) {
            if (!trail.child().shaping().name().isEmpty()) {
                steps.add(0, trail.child().shaping().name());
                break;
            } else if (steps.isEmpty() || withLoneWrappers || !trail.alone()) {
                steps.add(0, words.of(trail.label()));
            }
        }
        if (!cell.label().isEmpty()) {
            steps.add(words.of(cell.field().wildcard() != null ? "anyAttributes" : cell.label()));
        }
        return steps;
    }

    private String ownText(Child.Kind kind) {
        return switch (kind) {
            case ELEMENT -> GroupNamer.elementOf(draft).map(words::ownText).orElse(words.of("value"));
            case WILDCARD -> words.of("xml");
            case ENTRY -> words.of("value");
        };
    }
}
