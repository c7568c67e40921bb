package dev.espalier.build.internal.hierarchy.mapped;

import dev.espalier.DataException;
import dev.espalier.Fault;
import dev.espalier.Location;
import dev.espalier.ValidationException;
import dev.espalier.build.internal.hierarchy.index.IndexedRow;
import dev.espalier.internal.graph.ElementGraph;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values that do not fit their paths. They are found as the tables are read, and are faults of their rows' documents. */
final class Misfits {
    private record RowOf(int table, long number) {}

    private final ElementGraph graph;
    private final int most;
    private final Map<RowOf, List<Fault>> byRow = new LinkedHashMap<>();
    private int count;

    /** @param most how many to keep for a validator, or 0 to fail at the first */
    Misfits(ElementGraph graph, int most) {
        this.graph = graph;
        this.most = most;
    }

    /** Returns the fault of a value, or throws its failure if no validator can list it. */
    Fault faultOf(MappedTable.Cell cell, DataException failure) {
        if (cell.target() == null || failure.location().isEmpty()) {
            throw failure;
        }
        // The path is spelled as the walk spells it, so that the null cell is not reported again.
        String path = "/" + cell.target().spelt(graph, 0).replaceAll("\\[\\d+]", "");
        Location place = failure.location().get();
        // A total has no column that would tell which value is meant.
        boolean needsPath = cell.moment() == MappedTable.Moment.WRITING;
        String reason = needsPath ? "At " + path + ": " + failure.reason() : failure.reason();
        if (most == 0) {
            throw needsPath ? new DataException(place, reason) : failure;
        }
        return new Fault(place.withPath(path), reason);
    }

    void add(MappedTable table, long row, Fault fault) {
        if (count++ == most) {
            throw new ValidationException(
                    byRow.values().stream().flatMap(List::stream).toList(), false);
        }
        of(table, row).add(fault);
    }

    /** Gives the faults of a row to another, which makes the element for both. */
    void merge(MappedTable table, long row, long into) {
        List<Fault> faults = byRow.remove(new RowOf(table.index, row));
        if (faults != null) {
            of(table, into).addAll(faults);
        }
    }

    private List<Fault> of(MappedTable table, long row) {
        return byRow.computeIfAbsent(new RowOf(table.index, row), any -> new ArrayList<>());
    }

    void addTo(IndexedRow row) {
        if (count > 0) {
            byRow.getOrDefault(new RowOf(row.template().index(), row.number()), List.of())
                    .forEach(row::addFault);
        }
    }
}
