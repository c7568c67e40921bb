package dev.espalier.build.internal.hierarchy.keyed;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.build.internal.hierarchy.walk.RowTemplate;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.cells.Printer;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The places where the rows of one group occur, and the columns that choose among them. Immutable. */
final class GroupPlaces {
    /** A place, and the cells that name it. */
    private static final class Link {
        final String parentGroup;
        final String path;
        final ElementPlan place;
        final char[] parentGroupCell;
        final char[] pathCell;

        Link(String parentGroup, ElementPlan place) {
            this.parentGroup = parentGroup;
            this.path = place.slot().path();
            this.place = place;
            this.parentGroupCell = parentGroup.toCharArray();
            this.pathCell = path.toCharArray();
        }
    }

    final Group group;
    final RowTemplate template;
    final int id;
    final int parentId;
    private final int parentGroup;
    private final int path;
    private final @Nullable ElementPlan root;
    private final List<Link> links = new ArrayList<>();
    /** By the length of their paths, which narrows a search down without making a string or a hash of a cell. */
    private Link[][] byLength = {};

    private GroupPlaces(BuildPlan buildPlan, RowTemplate template) {
        this.group = buildPlan.plan().groups().get(template.index());
        this.template = template;
        this.id = group.indexOf(Column.Role.ID);
        this.parentId = group.indexOf(Column.Role.PARENT_ID);
        this.parentGroup = group.indexOf(Column.Role.PARENT_GROUP);
        this.path = group.indexOf(Column.Role.PATH);
        this.root = template.index() == 0 ? buildPlan.rootPlace() : null;
    }

    static List<GroupPlaces> of(BuildPlan buildPlan) {
        List<GroupPlaces> all = buildPlan.templates().stream()
                .map(template -> new GroupPlaces(buildPlan, template))
                .toList();
        for (GroupPlaces parent : all) {
            for (ElementPlan place : parent.template.places()) {
                all.get(place.slot().group()).add(new Link(parent.group.name(), place));
            }
        }
        return all;
    }

    private void add(Link link) {
        links.add(link);
        int length = link.path.length();
        byLength = Arrays.copyOf(byLength, Math.max(byLength.length, length + 1));
        Link[] others = byLength[length] == null ? new Link[0] : byLength[length];
        byLength[length] = Arrays.copyOf(others, others.length + 1);
        byLength[length][others.length] = link;
    }

    /**
     * Returns where a row without a parent belongs.
     *
     * @throws DataException without a place, if this is not the root's group
     */
    ElementPlan rootPlace() {
        if (root == null) {
            throw new DataException("The row has no " + nameOf(parentId) + ". Give it the " + nameOf(id)
                    + " of its parent row in " + parents() + ".");
        }
        return root;
    }

    /**
     * Returns where a row with a parent belongs.
     *
     * @throws DataException without a place, if the row's cells do not tell
     */
    ElementPlan placeOf(CellTable cells, int row, Printer printer) {
        if (path < 0) {
            return links.get(0).place;
        }
        if (!cells.isNull(row, path) && !cells.isNull(row, parentGroup)) {
            Chars cell = cells.getChars(row, path, printer);
            char[] text = cell.buffer();
            int start = cell.start();
            Link[] candidates = cell.length() < byLength.length ? byLength[cell.length()] : null;
            Chars parent = cells.getChars(row, parentGroup, printer);
            for (int i = 0; candidates != null && i < candidates.length; i++) {
                Link link = candidates[i];
                if (parent.length() == link.parentGroupCell.length
                        && holds(text, start, link.pathCell)
                        && holds(parent.buffer(), parent.start(), link.parentGroupCell)) {
                    return link.place;
                }
            }
        }
        return guess(cells, row).place;
    }

    private static boolean holds(char[] text, int start, char[] expected) {
        // For so few characters, Arrays.equals takes longer to start than this to finish.
        int differences = 0;
        for (int i = 0; i < expected.length; i++) {
            differences |= text[start + i] ^ expected[i];
        }
        return differences == 0;
    }

    /** Returns the only place that fits what an edited row says. */
    private Link guess(CellTable cells, int row) {
        String rowPath = cells.isNull(row, path) ? null : cells.getString(row, path);
        String rowParent = cells.isNull(row, parentGroup) ? null : cells.getString(row, parentGroup);
        Link found = null;
        for (Link link : links) {
            if ((rowPath == null || rowPath.equals(link.path))
                    && (rowParent == null || rowParent.equals(link.parentGroup))) {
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
