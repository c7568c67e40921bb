package dev.espalier.parse.internal.groups;

import dev.espalier.Column;
import dev.espalier.Group;

/** A group's index and the indexes of its generated columns, each -1 if it has none. */
record KeyColumns(int group, int id, int parentId, int order, int parentGroup, int path, int source, int shape) {
    static KeyColumns of(int index, Group group) {
        return new KeyColumns(
                index,
                group.indexOf(Column.Role.ID),
                group.indexOf(Column.Role.PARENT_ID),
                group.indexOf(Column.Role.ORDER),
                group.indexOf(Column.Role.PARENT_GROUP),
                group.indexOf(Column.Role.PATH),
                group.indexOf(Column.Role.SOURCE),
                group.indexOf(Column.Role.SHAPE));
    }
}
