package dev.espalier.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.SchemaException;
import dev.espalier.ValueType;
import dev.espalier.internal.graph.Child;
import dev.espalier.internal.layout.Draft.Cell;
import dev.espalier.internal.layout.Draft.Trail;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the columns of one group, named as the user said, else as they were before, else after their path. */
final class ColumnNamer {

    private final Draft draft;
    private final Words words;
    private final NamePool pool;
    private final @Nullable String[] names;
    private final StringBuilder spelling = new StringBuilder();

    private ColumnNamer(Draft draft, Words words) {
        this.draft = draft;
        this.words = words;
        this.pool = new NamePool(draft.cells.size() + Column.Role.values().length);
        this.names = new String[draft.cells.size()];
    }

    static List<Column> columnsOf(Draft draft, GroupNamer groups, Words words) {
        ColumnNamer namer = new ColumnNamer(draft, words);
        String parent = soleParent(draft).map(groups::nameOf).orElse("PARENT");
        List<Column> columns = new ArrayList<>(draft.width());
        for (Column.Role role : draft.leadingRoles()) {
            columns.add(namer.generated(role, groups.nameOf(draft), parent));
        }
        Column shape = namer.generated(Column.Role.SHAPE, groups.nameOf(draft), parent);
        namer.nameCells(groups.earlierColumns(draft));
        for (int i = 0; i < draft.cells.size(); i++) {
            columns.add(data(draft.cells.get(i), requireNonNull(namer.names[i])));
        }
        columns.add(shape);
        return columns;
    }

    private static Optional<Draft> soleParent(Draft draft) {
        Set<Draft> parents = new HashSet<>(draft.parents());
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

    private static Column data(Cell cell, String name) {
        String description =
                cell.kind() == Cell.Kind.TEXT && cell.field().description().isEmpty()
                        ? cell.trail().child().description()
                        : cell.field().description();
        return new Column(name, cell.field().type(), Column.Role.DATA, cell.path(), description);
    }

    private void nameCells(Map<String, String> earlier) {
        for (int i = 0; i < names.length; i++) {
            names[i] = takeGivenName(draft.cells.get(i));
        }
        for (int i = 0; i < names.length && !earlier.isEmpty(); i++) {
            Cell cell = draft.cells.get(i);
            String old = earlier.get(cell.path());
            if (old != null && names[i] == null && isCurrent(old, cell) && pool.take(old, suffix(cell))) {
                names[i] = old;
            }
        }
        for (long claim : claims()) {
            Cell cell = draft.cells.get((int) claim);
            if (names[(int) claim] == null) {
                String plain = pool.takeShortened(name(cell, false), suffix(cell));
                names[(int) claim] = plain != null ? plain : pool.takeFirst(candidates(cell), suffix(cell));
            }
        }
    }

    /**
     * Returns the indexes of the cells, each in the low half of a long, in the order of their claim to a plain name:
     * the content nearest the row first, and an element before an attribute.
     */
    private long[] claims() {
        long[] claims = new long[names.length];
        for (int i = 0; i < claims.length; i++) {
            Cell cell = draft.cells.get(i);
            int afterText = switch (cell.kind()) {
                case TEXT -> 0;
                case ATTRIBUTE -> 4;
                case TYPE -> 5;
            };
            claims[i] = (cell.trail().depth() * 3L + afterText) << Integer.SIZE | i;
        }
        Arrays.sort(claims);
        return claims;
    }

    private @Nullable String takeGivenName(Cell cell) {
        String given = givenName(cell);
        if (!given.isEmpty() && !pool.take(given, suffix(cell))) {
            throw new SchemaException("The name \"" + given + "\" is used twice in the group at " + draft.path()
                    + ". Give " + cell.path() + " another name.");
        }
        return given.isEmpty() ? null : given;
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

    private List<String> candidates(Cell cell) {
        String plain = name(cell, false);
        return cell.kind() == Cell.Kind.ATTRIBUTE
                ? List.of(plain, name(cell, true), plain + "_" + words.of("attr"))
                : List.of(plain, name(cell, true));
    }

    private String name(Cell cell, boolean withLoneWrappers) {
        spelling.setLength(0);
        if (cell.kind() == Cell.Kind.TEXT && cell.trail().above() == null) {
            append(ownText(cell.trail().child().kind()));
        }
        appendSteps(cell.trail(), true, withLoneWrappers);
        if (!cell.label().isEmpty()) {
            append(words.of(cell.field().wildcard() != null ? "anyAttributes" : cell.label()));
        }
        return spelling.toString();
    }

    private void appendSteps(Trail trail, boolean last, boolean withLoneWrappers) {
        if (trail.above() == null) {
            return;
        }
        if (!trail.child().shaping().name().isEmpty()) {
            append(trail.child().shaping().name());
            return;
        }
        appendSteps(trail.above(), false, withLoneWrappers);
        if (last || withLoneWrappers || !trail.alone()) {
            append(words.of(trail.label()));
        }
    }

    private void append(String part) {
        spelling.append(spelling.isEmpty() ? "" : "_").append(part);
    }

    private String ownText(Child.Kind kind) {
        return switch (kind) {
            case ELEMENT -> GroupNamer.elementOf(draft).map(words::ownText).orElse(words.of("value"));
            case WILDCARD -> words.of("xml");
            case ENTRY -> words.of("value");
        };
    }
}
