package dev.espalier.build.internal.hierarchy.mapped;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.hierarchy.index.IndexedRow;
import dev.espalier.build.internal.hierarchy.mapped.MappedTable.Cell;
import dev.espalier.build.internal.hierarchy.walk.ElementPlan;
import dev.espalier.build.internal.rows.ColumnValues;
import dev.espalier.build.internal.values.Formula;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.xml.Limit;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out the values of one table that depend on other rows or on the file, just before their row is written. */
final class LateValues implements Formula.Inputs {
    private record Bound(Cell cell, ColumnValues values, ValueSpeller speller) {}

    private final MappedTable table;
    private final Function<MappedLink, ElementPlan> places;
    private final ReadLimits limits;
    private final Misfits misfits;
    private final Bound[] cells;
    private @Nullable IndexedRow row;
    private long fileNumber;

    LateValues(MappedTable table, Function<MappedLink, ElementPlan> places, ReadLimits limits, Misfits misfits) {
        this.misfits = misfits;
        this.table = table;
        this.places = places;
        this.limits = limits;
        this.cells = table.cells.stream()
                .filter(cell -> cell.moment() == MappedTable.Moment.WRITING)
                .map(cell -> new Bound(cell, cell.formula().bind(this), cell.newSpeller(limits)))
                .toArray(Bound[]::new);
    }

    void addTo(IndexedRow next, long file) {
        for (Bound bound : cells) {
            row = next;
            fileNumber = file;
            try {
                Chars text = bound.speller.spell(bound.values, 0);
                if (text != null) {
                    next.set(bound.cell.column(), text.toString());
                }
            } catch (DataException e) {
                next.addFault(misfits.faultOf(bound.cell, e));
            }
        }
    }

    @Override
    public ColumnValues column(Formula.Column column) {
        Integer kept = table.keptColumns.get(column.name());
        return values(
                column.name(),
                current -> kept == null
                        ? fileNumber
                        : current.has(kept) ? current.text(kept).toString() : null);
    }

    @Override
    public ColumnValues total(Formula.Total formula) {
        MappedTable.Total total = requireNonNull(table.totals.get(formula));
        // Many rows may ask for the same total of a row above them.
        Map<Long, BigDecimal> last = new HashMap<>();
        return values("", current -> {
            IndexedRow scope = current;
            while (scope.template().index() != total.scope().index) {
                scope = scope.above();
            }
            if (!last.containsKey(scope.turn())) {
                last.clear();
                last.put(scope.turn(), sumBelow(scope, total.scope(), total, 0));
            }
            return last.get(scope.turn());
        });
    }

    private BigDecimal sumBelow(IndexedRow parent, MappedTable parentTable, MappedTable.Total total, int depth) {
        if (depth > limits.maxNesting()) {
            throw Limit.NESTING.passed(limits, Location.of(parent.describe()));
        }
        BigDecimal[] sum = {BigDecimal.ZERO};
        for (MappedLink link : parentTable.down) {
            MappedTable child = link.child();
            Integer term = total.terms().get(child);
            if (term != null) {
                parent.forEachSummary(
                        places.apply(link),
                        summary -> sum[0] = sum[0].add(Subtotal.of(summary).get(term)));
            }
            if (total.terms().keySet().stream().anyMatch(child::hasBelow)) {
                parent.forEachChild(
                        places.apply(link), below -> sum[0] = sum[0].add(sumBelow(below, child, total, depth + 1)));
            }
        }
        return sum[0];
    }

    private ColumnValues values(String column, Function<IndexedRow, @Nullable Object> value) {
        return new ColumnValues() {
            @Override
            public @Nullable Object get(int ignored) {
                return value.apply(requireNonNull(row));
            }

            @Override
            public DataException fault(int ignored, String reason) {
                return new DataException(table.locate(requireNonNull(row).number(), column), reason);
            }
        };
    }
}
