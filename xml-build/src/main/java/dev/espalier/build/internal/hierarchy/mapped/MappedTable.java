package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataType;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.internal.path.MemberPath;
import dev.espalier.internal.text.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table bound to a path, or the root element if no table is: one template of a mapping. */
final class MappedTable {
    /** The column of a row's notes. */
    static final int SHAPE = 0;

    /** The column that names the file of a root row. Values follow. */
    static final int FILE_NAME = 1;

    /** In a mapping that is about files, the column that counts them from 1. */
    static final String FILE_NUMBER = "_file_number";

    /** When a value is worked out. */
    enum Moment {
        /** With the mapping: it is a constant. */
        ONCE,
        /** As its row is read. */
        READING,
        /** As its row is written, since it depends on other rows or on the file. */
        WRITING
    }

    /** A value of each row, and its column in the template. One without a target only serves another. */
    record Cell(int column, @Nullable MemberPath target, DataType type, Formula formula, Moment moment) {
        /** Returns the column of the table that errors name for it, or the empty string. */
        String source() {
            return formula.all(Formula.Column.class)
                    .map(Formula.Column::name)
                    .findFirst()
                    .orElse("");
        }

        String path() {
            return target == null ? "" : target.path();
        }

        ValueSpeller newSpeller(ReadLimits limits) {
            return new ValueSpeller(type, moment == Moment.WRITING ? "The value" : path(), limits);
        }
    }

    /**
     * Where a count or sum finds its rows.
     *
     * @param scope the table of the nearest row that holds all of them
     * @param terms the tables of those rows, each with the index of the value among its {@link #summed}, or -1 to count
     */
    record Total(MappedTable scope, Map<MappedTable, Integer> terms) {}

    final int index;
    final SectionSpec section;
    final MemberPath target;
    final List<Cell> cells = new ArrayList<>();

    /** The link to the table above, unless this is the root. */
    @Nullable
    MappedLink up;

    /** The links to the tables below, and to this one if it is a tree. */
    final List<MappedLink> down = new ArrayList<>();

    final Map<Formula.Total, Total> totals = new HashMap<>();

    /** The values of its rows that other tables add up. */
    final List<Cell> summed = new ArrayList<>();

    /** The column in the template of each column of the table that is needed while the row is written. */
    final Map<String, Integer> keptColumns = new HashMap<>();

    MappedTable(int index, SectionSpec section, MemberPath target) {
        this.index = index;
        this.section = section;
        this.target = target;
    }

    int nextColumn() {
        return cells.stream().mapToInt(Cell::column).reduce(FILE_NAME, Math::max) + 1;
    }

    Optional<MappedLink> recursion() {
        return down.stream().filter(MappedLink::isRecursive).findFirst();
    }

    boolean sharesRows() {
        return up != null && up.sharesRows();
    }

    boolean isWithin(MappedTable other) {
        return equals(other) || (up != null && up.parent().isWithin(other));
    }

    /** Returns whether rows of another table can be below a row of this one. */
    boolean hasBelow(MappedTable other) {
        return equals(other) ? recursion().isPresent() : other.isWithin(this);
    }

    /** Returns the columns that say something about its element, or about those below it from the same row. */
    Stream<Formula.Column> contentColumns() {
        return Stream.of(
                        section.by().stream().map(name -> new Formula.Column(name, false)),
                        Stream.concat(cells.stream(), summed.stream())
                                .filter(cell -> cell.moment == Moment.READING)
                                .flatMap(cell -> cell.formula.all(Formula.Column.class)),
                        down.stream()
                                .filter(MappedLink::sharesRows)
                                .flatMap(link -> link.child().contentColumns()))
                .flatMap(columns -> columns);
    }

    String describe(long number) {
        return section.table() == null ? "The mapping" : "Row " + number + " of " + Messages.quote(section.table());
    }

    /** Returns where a row is, and one of its columns unless that name is empty. */
    Location locate(long number, String column) {
        return Location.of(describe(number) + (column.isEmpty() ? "" : ", column \"" + column + "\""));
    }
}
