package dev.espalier.build.internal.keyed;

import static java.util.Objects.requireNonNull;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.build.internal.walk.Blueprint;
import dev.espalier.build.internal.walk.Element;
import dev.espalier.build.internal.walk.Template;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The places where the rows of one group occur, and the columns that choose among them. Immutable. */
final class Links {
    /** A place, and the cells that name it. */
    static final class Link {
        final String parentGroup;
        final String path;
        final Element place;
        private final char[] parentGroupCell;
        private final char[] pathCell;

        Link(String parentGroup, Element place) {
            this.parentGroup = parentGroup;
            this.path = place.slot().path();
            this.place = place;
            this.parentGroupCell = parentGroup.toCharArray();
            this.pathCell = path.toCharArray();
        }
    }

    final Group group;
    final Template template;
    final int id;
    final int parentId;
    private final int parentGroup;
    private final int path;
    private final @Nullable Link root;
    private final List<Link> links = new ArrayList<>();
    private final Map<String, List<Link>> byPath = new HashMap<>();

    private Links(Blueprint blueprint, Template template) {
        this.group = blueprint.plan().groups().get(template.index());
        this.template = template;
        this.id = group.indexOf(Column.Role.ID);
        this.parentId = group.indexOf(Column.Role.PARENT_ID);
        this.parentGroup = group.indexOf(Column.Role.PARENT_GROUP);
        this.path = group.indexOf(Column.Role.PATH);
        this.root = template.index() == 0 ? new Link("", blueprint.rootPlace()) : null;
    }

    static List<Links> of(Blueprint blueprint) {
        List<Links> all = blueprint.templates().stream()
                .map(template -> new Links(blueprint, template))
                .toList();
        for (Links parent : all) {
            for (Element place : parent.template.places()) {
                Links child = all.get(place.slot().group());
                Link link = new Link(parent.group.name(), place);
                child.links.add(link);
                child.byPath
                        .computeIfAbsent(link.path, key -> new ArrayList<>())
                        .add(link);
            }
        }
        return all;
    }

    /**
     * Returns where a row belongs.
     *
     * @param likely a link to try before making strings of the row's cells
     * @throws DataException without a place, if the row's cells do not tell
     */
    Link linkOf(CellTable cells, int row, @Nullable Link likely, Printer printer) {
        if (parentId < 0 || cells.isNull(row, parentId)) {
            if (root == null) {
                throw new DataException("The row has no " + nameOf(parentId) + ". Give it the " + nameOf(id)
                        + " of its parent row in " + parents() + ".");
            }
            return root;
        }
        if (path < 0) {
            return links.get(0);
        }
        boolean same = likely != null
                && !likely.equals(root)
                && holds(cells, row, path, likely.pathCell, printer)
                && holds(cells, row, parentGroup, likely.parentGroupCell, printer);
        return same ? requireNonNull(likely) : lookUp(cells, row);
    }

    private static boolean holds(CellTable cells, int row, int column, char[] expected, Printer printer) {
        if (cells.isNull(row, column)) {
            return false;
        }
        Chars cell = cells.getChars(row, column, printer);
        return Arrays.equals(cell.buffer(), cell.start(), cell.end(), expected, 0, expected.length);
    }

    private Link lookUp(CellTable cells, int row) {
        String rowPath = cells.isNull(row, path) ? null : cells.getString(row, path);
        String rowParent = cells.isNull(row, parentGroup) ? null : cells.getString(row, parentGroup);
        Link found = null;
        for (Link link : rowPath == null ? links : byPath.getOrDefault(rowPath, List.of())) {
            if (rowParent == null || rowParent.equals(link.parentGroup)) {
                if (found != null) {
                    throw unplaced("The row could belong to several places");
                }
                found = link;
            }
        }
        if (found == null) {
            throw unplaced("The schema has no place " + Messages.quote(Objects.toString(rowPath, "")) + " under "
                    + Messages.quote(Objects.toString(rowParent, "")) + " for this row");
        }
        return found;
    }

    private DataException unplaced(String problem) {
        return new DataException(problem + ". Set " + nameOf(parentGroup) + " and " + nameOf(path) + " to one of: "
                + Messages.list(links.stream()
                        .map(link -> link.parentGroup + " " + link.path)
                        .toList())
                + ".");
    }

    private String parents() {
        return Messages.list(links.stream()
                .map(link -> Messages.quote(link.parentGroup))
                .distinct()
                .toList());
    }

    String nameOf(int column) {
        return group.columns().get(column).name();
    }
}
