package dev.espalier.build;

import dev.espalier.EspalierException;
import dev.espalier.OutputOptions;
import dev.espalier.build.internal.compose.tree.Original;
import dev.espalier.build.internal.compose.tree.TreeElement;
import dev.espalier.build.internal.compose.tree.TreeWriter;
import dev.espalier.build.internal.write.Destination;
import java.util.List;
import java.util.Map;

/**
 * A document whose joins and edits are done, and the rows that found no place in it. It refers to the rows and reads their
 * values as it is written, so leave them unchanged. Use it from one thread at a time.
 */
public final class Composition extends Writable {
    private final TreeElement document;
    private final Map<String, String> rootPrefixes;
    private final List<RejectedRow> rejectedRows;
    private final OutputOptions options;
    private final Original original;

    Composition(
            TreeElement document,
            Map<String, String> rootPrefixes,
            List<RejectedRow> rejectedRows,
            OutputOptions options,
            Original original) {
        this.original = original;
        this.document = document;
        this.rootPrefixes = rootPrefixes;
        this.rejectedRows = List.copyOf(rejectedRows);
        this.options = options;
    }

    /** Returns the rows that were set aside, in the order of the joins and of their rows. */
    public List<RejectedRow> rejectedRows() {
        return rejectedRows;
    }

    @Override
    void write(Destination destination) {
        try {
            (original.hasMark() ? destination.withByteOrderMark() : destination).write(options, out -> {
                original.declarationFor(options).ifPresent(out::aside);
                new TreeWriter(out, rootPrefixes).write(document);
                if (original.endsLine()) {
                    out.endLastLine();
                }
            });
        } catch (StackOverflowError e) {
            throw tooDeep();
        }
    }

    static EspalierException tooDeep() {
        return new EspalierException(
                "The document or a path nests too deeply for this thread's stack. Simplify it, or raise -Xss.");
    }
}
