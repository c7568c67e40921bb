package dev.espalier.internal.validation;

import dev.espalier.Fault;
import dev.espalier.Location;
import dev.espalier.ValidationException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The faults that one validator has found, up to a limit. */
final class FaultList {
    private final int max;
    private final String opening;
    private final List<Fault> faults = new ArrayList<>();
    private final Set<Location> explained = new HashSet<>();

    FaultList(int max, String opening) {
        this.max = max;
        this.opening = opening;
    }

    void add(Location where, String complaint) {
        if (!explained.contains(where)) {
            add(new Fault(where, opening.formatted(where.path()) + complaint));
        }
    }

    /** Adds a fault that is already worded, and that stands for any other at its location. */
    void addExplained(Fault fault) {
        explained.add(fault.location());
        add(fault);
    }

    private void add(Fault fault) {
        if (faults.size() == max) {
            throw failure(false);
        }
        faults.add(fault);
    }

    boolean isEmpty() {
        return faults.isEmpty();
    }

    void requireNone() {
        if (!isEmpty()) {
            throw failure(true);
        }
    }

    private ValidationException failure(boolean complete) {
        // A missing child or key shows only at an end tag, after the faults inside the element.
        faults.sort(Comparator.comparingLong((Fault fault) -> fault.location().line())
                .thenComparingLong(fault -> fault.location().column()));
        return new ValidationException(faults, complete);
    }
}
