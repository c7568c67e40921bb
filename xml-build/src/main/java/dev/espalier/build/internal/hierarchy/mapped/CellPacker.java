package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.ReadLimits;
import dev.espalier.build.internal.hierarchy.index.IndexEntries;
import dev.espalier.internal.layout.Shape;
import dev.espalier.internal.text.Chars;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Packs the cells that a binding makes of each row. */
final class CellPacker {
    private final MappedTable binding;

    /** In this order, a bad value is reported at its own path and not at that of a sum. */
    private final List<MappedTable.Value> writtenFirst;

    private final List<ValueSpeller> spellers;
    private final IndexEntries entries = new IndexEntries();
    private final Chars text = new Chars();

    /** For a constant attribute, the column of its element's text: without that, there is no element to carry it. */
    private final Map<Integer, String> dependsOn = new HashMap<>();

    /** For a required element that may be nil, the path that a null marks so. */
    private final Map<Integer, String> nilPaths = new HashMap<>();

    CellPacker(MappedTable binding, ReadLimits limits) {
        this.binding = binding;
        this.writtenFirst = binding.values.stream()
                .sorted(Comparator.comparing(value -> !value.written()))
                .toList();
        this.spellers = binding.values.stream()
                .map(value -> new ValueSpeller(value.type(), value.target().path(), limits))
                .toList();
        for (MappedTable.Value value : binding.values) {
            String source = value.source();
            if (source != null && value.written() && value.target().attribute() == SchemaPath.TEXT) {
                planForNull(value, source);
            }
        }
    }

    private void planForNull(MappedTable.Value value, String source) {
        List<SchemaPath.Step> steps = MappedOutline.stepsBelow(binding, value.target());
        if (value.target().last().child().nillable()
                && steps.stream()
                        .allMatch(
                                step -> step.position() <= step.child().occurs().min())) {
            nilPaths.put(value.column(), MappedOutline.pathOf(steps));
        } else if (!steps.isEmpty()) {
            binding.values.stream()
                    .filter(other -> other.formula() instanceof Formula.Constant
                            && other.target().attribute() != SchemaPath.TEXT
                            && other.target().steps().equals(value.target().steps()))
                    .forEach(other -> dependsOn.put(other.column(), source));
        }
    }

    byte[] pack(TableReader row) {
        StringBuilder shape = new StringBuilder();
        for (MappedTable.Value value : writtenFirst) {
            String source = value.source();
            if (source != null) {
                packColumn(value, source, row, shape);
            } else if (value.formula() instanceof Formula.Constant constant) {
                String needed = dependsOn.get(value.column());
                if (needed == null || row.get(needed) != null) {
                    entries.cell(value.column(), text.set(constant.value().toString()));
                }
            }
        }
        if (!shape.isEmpty()) {
            entries.cell(MappedTable.SHAPE, text.set(shape.toString()));
        }
        return entries.takeCells();
    }

    private void packColumn(MappedTable.Value value, String source, TableReader row, StringBuilder shape) {
        ValueSpeller speller = spellers.get(value.column() - 1);
        Object content = row.get(source);
        String nilPath = nilPaths.get(value.column());
        if (content != null && !speller.isBlank(content)) {
            try {
                entries.cell(value.column(), speller.spell(content));
            } catch (DataException e) {
                throw row.fault(source, e.reason());
            }
        } else if (nilPath != null) {
            Shape.note(shape, nilPath, Shape.Mark.NIL);
            Shape.argument(shape, "true");
        }
    }
}
