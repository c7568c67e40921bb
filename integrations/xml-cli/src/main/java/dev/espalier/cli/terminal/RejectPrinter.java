package dev.espalier.cli.terminal;

import dev.espalier.parse.report.Reject;
import dev.espalier.rows.RowBatch;
import dev.espalier.rows.RowSink;
import java.util.function.UnaryOperator;

/** Prints rejects as notes and drops all other rows, for commands that write no file of rejects. */
public record RejectPrinter(Terminal terminal, UnaryOperator<String> wording) implements RowSink {
    public RejectPrinter(Terminal terminal) {
        this(terminal, line -> "rejected: " + line);
    }

    @Override
    public void accept(RowBatch batch) {
        if (batch.group().equals(Reject.GROUP)) {
            batch.stream()
                    .map(Reject::of)
                    .forEach(reject -> terminal.note(wording.apply(reject.location() + ": " + reject.reason())));
        }
    }

    @Override
    public boolean keepsBatches() {
        return false;
    }
}
