package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataType;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table bound to a path, or the root element if no table is: one template of a mapping. */
final class MappedTable {
    /** The column of a row's notes. Its values follow. */
    static final int SHAPE = 0;

    /**
     * A value of each row.
     *
     * @param written false if it is only there to be summed
     */
    record Value(int column, SchemaPath target, DataType type, Formula formula, boolean written) {
        /** Returns the name of the table's column that it comes from, if it does. */
        @Nullable
        String source() {
            return formula instanceof Formula.Column from ? from.name() : null;
        }
    }

    /**
     * A value that is computed from other rows.
     *
     * @param levelsUp how far above is the row that holds all of them
     * @param terms those rows
     */
    record Total(Value value, int levelsUp, List<Term> terms) {}

    /** The rows of a binding, and the column to add up or {@link Slot#NO_COLUMN} to count them. */
    record Term(MappedTable rows, int column) {}

    final int index;
    final SectionSpec section;
    final SchemaPath target;
    final @Nullable MappedTable parent;
    final List<MappedTable> children = new ArrayList<>();
    final List<Value> values = new ArrayList<>();
    final List<Total> totals = new ArrayList<>();

    MappedTable(int index, SectionSpec section, SchemaPath target, @Nullable MappedTable parent) {
        this.index = index;
        this.section = section;
        this.target = target;
        this.parent = parent;
    }

    Value add(SchemaPath at, DataType type, Formula formula, boolean written) {
        Value value = new Value(values.size() + 1, at, type, formula, written);
        values.add(value);
        return value;
    }

    /** Returns whether its rows are those of its parent, as in a denormalized table. */
    boolean sharesRows() {
        return parent != null && section.keys().isEmpty() && Objects.equals(section.table(), parent.section.table());
    }

    boolean isWithin(MappedTable other) {
        return equals(other) || (parent != null && parent.isWithin(other));
    }

    /** Returns the columns that say something about its element, or about those below it from the same row. */
    Stream<String> contentColumns() {
        Stream<String> own = Stream.concat(
                section.by().stream(), values.stream().map(Value::source).filter(Objects::nonNull));
        return Stream.concat(
                own, children.stream().filter(MappedTable::sharesRows).flatMap(MappedTable::contentColumns));
    }

    /** Returns where its rows occur. */
    ElementPlan placeIn(BuildPlan blueprint) {
        return parent == null
                ? blueprint.rootPlace()
                : blueprint.templates().get(parent.index).places().stream()
                        .filter(place -> place.slot().group() == index)
                        .findFirst()
                        .orElseThrow();
    }

    String describe(long number) {
        return section.table() == null ? "The mapping" : "Row " + number + " of " + Messages.quote(section.table());
    }
}
