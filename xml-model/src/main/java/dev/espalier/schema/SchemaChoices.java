package dev.espalier.schema;

import dev.espalier.SchemaLimits;
import dev.espalier.internal.graph.Edit;
import dev.espalier.internal.layout.Style;
import dev.espalier.internal.sample.Unused;
import java.util.List;

/** What the user chose for a schema, which is kept with it and applied again when its source is updated. */
record SchemaChoices(Layout layout, Naming naming, SchemaLimits limits, List<Edit> edits, Unused unused) {
    static final SchemaChoices DEFAULT =
            new SchemaChoices(Layout.COMPACT, Naming.SNAKE_CASE, SchemaLimits.DEFAULT, List.of(), Unused.NONE);

    SchemaChoices {
        edits = List.copyOf(edits);
    }

    Style style() {
        return new Style(layout != Layout.PER_ELEMENT, layout == Layout.COMPACT, naming == Naming.ORACLE);
    }

    String tablePrefix() {
        return Edit.tablePrefix(edits);
    }

    boolean keepsUsed() {
        return !unused.members().isEmpty();
    }

    static boolean opensWildcards(List<Edit> edits) {
        return edits.stream().anyMatch(edit -> edit.action() == Edit.Action.OPEN_WILDCARDS);
    }
}
