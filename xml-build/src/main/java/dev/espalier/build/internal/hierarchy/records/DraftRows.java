package dev.espalier.build.internal.hierarchy.records;

import dev.espalier.Column;
import dev.espalier.DataType;
import dev.espalier.Group;
import dev.espalier.build.internal.write.MarkupInserter;
import dev.espalier.internal.cells.Spelling;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.layout.Shape;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowBatchBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lays drafts out as the rows that flattening their documents would give. */
final class DraftRows {
    private final Plan plan;
    private final Map<Integer, RowBatchBuilder> builders = new TreeMap<>();
    private long lastId;

    private DraftRows(Plan plan) {
        this.plan = plan;
    }

    static List<RowBatch> of(Plan plan, List<ElementDraft> roots) {
        DraftRows rows = new DraftRows(plan);
        roots.forEach(root -> rows.addRow(root, null, 0, 0));
        return rows.builders.values().stream().map(RowBatchBuilder::build).toList();
    }

    private void addRow(ElementDraft draft, @Nullable Group parent, long parentId, int position) {
        Group group = plan.groups().get(draft.group);
        RowBatchBuilder row = builders.computeIfAbsent(draft.group, unused -> RowBatch.builder(group))
                .row();
        long id = ++lastId;
        set(row, group, Column.Role.ID, id);
        if (parent != null) {
            set(row, group, Column.Role.PARENT_ID, parentId);
            set(row, group, Column.Role.ORDER, position);
            set(row, group, Column.Role.PARENT_GROUP, parent.name());
            set(row, group, Column.Role.PATH, draft.use.path());
        }
        StringBuilder shape = new StringBuilder();
        List<List<ElementDraft>> childRows = new ArrayList<>();
        fill(row, draft, shape, childRows);
        if (!shape.isEmpty()) {
            set(row, group, Column.Role.SHAPE, shape.toString());
        }
        for (List<ElementDraft> siblings : childRows) {
            for (int i = 0; i < siblings.size(); i++) {
                addRow(siblings.get(i), group, id, i + 1);
            }
        }
    }

    private static void set(RowBatchBuilder row, Group group, Column.Role role, Object value) {
        if (group.indexOf(role) >= 0) {
            row.set(group.indexOf(role), value);
        }
    }

    private static void fill(
            RowBatchBuilder row, ElementDraft draft, StringBuilder shape, List<List<ElementDraft>> childRows) {
        draft.values.forEach((column, value) -> row.set(
                column,
                draft.column(column).type().form() == DataType.Form.MARKUP
                        // Records hold the text of such an element, which must not turn into markup.
                        ? MarkupInserter.escaped(Spelling.of(value))
                        : value));
        List<List<ElementDraft>> children = draft.children();
        if (draft.values.isEmpty() && children.isEmpty()) {
            if (draft.use.child().nillable() && draft.body.node().holdsOnlyText()) {
                Shape.note(shape, draft.body.path(), Shape.Mark.NIL);
                Shape.argument(shape, "true");
            } else if (!draft.body.path().equals(".")) {
                Shape.note(shape, draft.body.path(), Shape.Mark.PRESENT);
            }
        }
        for (List<ElementDraft> siblings : children) {
            if (siblings.get(0).use.startsGroup()) {
                childRows.add(siblings);
            } else {
                fill(row, siblings.get(0), shape, childRows);
            }
        }
    }
}
