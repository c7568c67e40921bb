package dev.espalier.parse.internal.run;

import dev.espalier.internal.split.Divisible;
import dev.espalier.internal.split.Splitter;
import dev.espalier.internal.xml.DocumentReader;

/** A machine that other threads read ahead of, in one large document. */
public final class SplittingMachine implements Machine {
    private final Machine machine;
    private final Splitter splitter;
    private final Batches batches;

    private SplittingMachine(Machine machine, Splitter splitter, Batches batches) {
        this.machine = machine;
        this.splitter = splitter;
        this.batches = batches;
    }

    /** Returns a machine that splits the work of another, or else that one, if there is no use in it. */
    public static <M extends Machine & Divisible> Machine around(M machine, Pass pass, DocumentReader reader) {
        return Splitter.of(machine, reader, pass.workers(), pass.settings().chunkBytes(), pass::isAwaited)
                .<Machine>map(splitter -> new SplittingMachine(machine, splitter, pass.batches()))
                .orElse(machine);
    }

    @Override
    public boolean advance() {
        do {
            if (!splitter.advance()) {
                return false;
            }
        } while (!batches.hasReady());
        return true;
    }

    @Override
    public boolean readsAhead() {
        return splitter.readsAhead();
    }

    @Override
    public boolean foundNothing() {
        return machine.foundNothing();
    }

    @Override
    public void close() {
        try (machine) {
            splitter.close();
        }
    }
}
