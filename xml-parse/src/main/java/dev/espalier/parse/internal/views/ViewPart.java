package dev.espalier.parse.internal.views;

import dev.espalier.internal.split.Divisible;
import dev.espalier.internal.xml.DocumentReader;
import java.util.List;
import java.util.Optional;

/** Reads a run of sibling records into the tables of views, as long as they change nothing about their ancestors. */
final class ViewPart implements Divisible.Part {
    private record Parent(ViewMachine main, Ancestry ancestry, NameBindings.Known names, List<String> recordNames)
            implements Divisible.Parent {
        @Override
        public boolean isCurrent() {
            return main.isAtRest() && ancestry.isLike(main.top());
        }

        @Override
        public Divisible.Part start(DocumentReader reader) {
            ViewMachine machine = main.below(ancestry, reader);
            machine.names().assume(names);
            return new ViewPart(main, machine);
        }
    }

    private final ViewMachine main;
    private final ViewMachine machine;
    private long rows;

    private ViewPart(ViewMachine main, ViewMachine machine) {
        this.main = main;
        this.machine = machine;
        machine.pauseAfterRecords(machine.top().depth);
    }

    /** Returns the element that a machine has paused in, after a record of some name, unless anything is waiting. */
    static Optional<Divisible.Parent> parentIn(ViewMachine main, String recordName) {
        return main.ancestry()
                .filter(ancestry -> main.isAtRest() && main.top().depth > 0)
                .map(ancestry -> new Parent(main, ancestry, main.names().known(), List.of(recordName)));
    }

    @Override
    public boolean advance() {
        machine.pass.batches().holdReady();
        machine.advance();
        if (!machine.isPaused()) {
            return false;
        }
        if (!machine.isAtRest()) {
            throw Ancestry.needed();
        }
        rows = machine.rowsWritten();
        return true;
    }

    @Override
    public boolean fits() {
        return machine.rowsWritten() == rows && main.names().agreesWith(machine.names());
    }

    @Override
    public void handOver() {
        main.pass.adopt(machine.pass);
        main.names().adopt(machine.names());
    }

    @Override
    public void close() {
        machine.close();
    }
}
