package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.hierarchy.index.IndexedRow;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.internal.layout.Slot;
import dev.espalier.internal.text.Chars;
import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.List;

/** Computes counts and sums from the index, just before the row that holds them is written. */
final class Totals {
    private record Known(long scope, String text) {}

    private final BuildPlan blueprint;
    private final List<MappedTable> bindings;
    private final ReadLimits limits;
    private final IdentityHashMap<MappedTable.Total, Known> known = new IdentityHashMap<>();
    private final IdentityHashMap<MappedTable.Total, ValueSpeller> spellers = new IdentityHashMap<>();
    private BigDecimal sum = BigDecimal.ZERO;

    Totals(BuildPlan blueprint, List<MappedTable> bindings, ReadLimits limits) {
        this.blueprint = blueprint;
        this.bindings = bindings;
        this.limits = limits;
    }

    void complete(IndexedRow row) {
        for (MappedTable.Total total : bindings.get(row.template().index()).totals) {
            IndexedRow scope = row;
            for (int level = 0; level < total.levelsUp(); level++) {
                scope = scope.above();
            }
            Known last = known.get(total);
            if (last == null || last.scope() != scope.number()) {
                last = new Known(scope.number(), compute(total, scope, row));
                known.put(total, last);
            }
            row.set(total.value().column(), last.text());
        }
    }

    private String compute(MappedTable.Total total, IndexedRow scope, IndexedRow row) {
        sum = BigDecimal.ZERO;
        total.terms().forEach(term -> add(scope, term));
        MappedTable.Value value = total.value();
        try {
            return spellers.computeIfAbsent(
                            total,
                            key -> new ValueSpeller(value.type(), value.target().path(), limits))
                    .spell(sum)
                    .toString();
        } catch (DataException e) {
            throw new DataException(Location.of(row.describe()), e.reason());
        }
    }

    private void add(IndexedRow row, MappedTable.Term term) {
        MappedTable binding = bindings.get(row.template().index());
        if (!binding.equals(term.rows())) {
            binding.children.stream()
                    .filter(term.rows()::isWithin)
                    .forEach(child -> row.forEachChild(child.placeIn(blueprint), below -> add(below, term)));
        } else if (term.column() == Slot.NO_COLUMN) {
            sum = sum.add(BigDecimal.ONE);
        } else if (row.has(term.column())) {
            Chars text = row.text(term.column());
            sum = sum.add(new BigDecimal(text.buffer(), text.start(), text.length()));
        }
    }
}
