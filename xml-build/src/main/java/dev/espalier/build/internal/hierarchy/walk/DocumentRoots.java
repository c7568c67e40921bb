package dev.espalier.build.internal.hierarchy.walk;

import dev.espalier.ReadLimits;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The root elements of one build, whether rows or objects make them. Each can be written once, in its turn. */
public interface DocumentRoots extends AutoCloseable {
    /** A root element, and the file or message that it was flattened from. */
    record Root(Consumer<OutputSyntax> writer, @Nullable String source) {}

    /** Returns the number of roots. Until {@link #finish} it may be given as 1 when there are more. */
    long count();

    @Nullable
    Root next();

    void writeAll(OutputSyntax out);

    /** Checks, after the last root, that nothing is left. */
    default void finish() {}

    @Override
    void close();

    /** Returns the roots of rows; {@code checks} is as for a {@link RowWalk}. */
    static DocumentRoots of(LinkedRows rows, ReadLimits limits, boolean checks) {
        return new DocumentRoots() {
            private @Nullable PendingRow document;

            private PendingRow document() {
                document = document == null ? rows.document() : document;
                return document;
            }

            @Override
            public long count() {
                document();
                return rows.rootCount();
            }

            @Override
            public @Nullable Root next() {
                PendingRow root = document().takeRoot();
                if (root == null) {
                    return null;
                }
                int column = root.template().sourceColumn();
                return new Root(
                        out -> new RowWalk(out, limits, checks).write(root),
                        column >= 0 && root.has(column) ? root.text(column).toString() : null);
            }

            @Override
            public void writeAll(OutputSyntax out) {
                new RowWalk(out, limits, checks).writeRoots(document());
            }

            @Override
            public void finish() {
                rows.finish();
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }
}
