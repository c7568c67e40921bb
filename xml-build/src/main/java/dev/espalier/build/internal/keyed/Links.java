package dev.espalier.build.internal.keyed;

import dev.espalier.Column;
import dev.espalier.DataException;
import dev.espalier.Group;
import dev.espalier.build.internal.walk.Blueprint;
import dev.espalier.build.internal.walk.Element;
import dev.espalier.build.internal.walk.Template;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The places where the rows of one group occur, and the columns that choose among them. Immutable. */
final class Links {
    private record Link(String parentGroup, String path, Element place) {}

    final Group group;
    final Template template;
    final int id;
    final int parentId;
    private final int parentGroup;
    private final int path;
    private final @Nullable Element rootPlace;
    private final List<Link> links = new ArrayList<>();
    private final Map<String, List<Link>> byPath = new HashMap<>();

    private Links(Blueprint blueprint, Template template) {
        this.group = blueprint.plan().groups().get(template.index());
        this.template = template;
        this.id = group.indexOf(Column.Role.ID);
        this.parentId = group.indexOf(Column.Role.PARENT_ID);
        this.parentGroup = group.indexOf(Column.Role.PARENT_GROUP);
        this.path = group.indexOf(Column.Role.PATH);
        this.rootPlace = template.index() == 0 ? blueprint.rootPlace() : null;
    }

    static List<Links> of(Blueprint blueprint) {
        List<Links> all = blueprint.templates().stream()
                .map(template -> new Links(blueprint, template))
                .toList();
        for (Links parent : all) {
            for (Element place : parent.template.places()) {
                Links child = all.get(place.slot().group());
                Link link = new Link(parent.group.name(), place.slot().path(), place);
                child.links.add(link);
                child.byPath
                        .computeIfAbsent(link.path(), key -> new ArrayList<>())
                        .add(link);
            }
        }
        return all;
    }

    /** @throws DataException without a place, if the row's cells do not tell where it belongs */
    Element placeOf(CellTable cells, int row) {
        if (parentId < 0 || cells.isNull(row, parentId)) {
            if (rootPlace == null) {
                throw new DataException("The row has no " + nameOf(parentId) + ". Give it the " + nameOf(id)
                        + " of its parent row in " + parents() + ".");
            }
            return rootPlace;
        }
        if (path < 0) {
            return links.get(0).place();
        }
        String rowPath = cells.isNull(row, path) ? null : cells.getString(row, path);
        String rowParent = cells.isNull(row, parentGroup) ? null : cells.getString(row, parentGroup);
        Element found = null;
        for (Link link : rowPath == null ? links : byPath.getOrDefault(rowPath, List.of())) {
            if (rowParent == null || rowParent.equals(link.parentGroup())) {
                if (found != null) {
                    throw unplaced("The row could belong to several places");
                }
                found = link.place();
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
                        .map(link -> link.parentGroup() + " " + link.path())
                        .toList())
                + ".");
    }

    private String parents() {
        return Messages.list(links.stream()
                .map(link -> Messages.quote(link.parentGroup()))
                .distinct()
                .toList());
    }

    String nameOf(int column) {
        return group.columns().get(column).name();
    }
}
