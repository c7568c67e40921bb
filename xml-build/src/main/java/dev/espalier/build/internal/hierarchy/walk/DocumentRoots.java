package dev.espalier.build.internal.hierarchy.walk;

import static java.util.Objects.requireNonNull;

import dev.espalier.ReadLimits;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The root elements of one build, whether rows or objects make them. Each can be written once, in its turn. */
public interface DocumentRoots extends AutoCloseable {
    /**
     * A root element.
     *
     * @param source the file or message that it was flattened from
     * @param detached writes it at any time on any thread, with errors that name no row. If there is one, the writer can
     *     also be used later, and is needed only to explain a failure.
     */
    record Root(
            Consumer<OutputSyntax> writer,
            @Nullable String source,
            @Nullable Consumer<OutputSyntax> detached) {}

    /** Returns the number of roots. Until {@link #finish} it may be given as 1 when there are more. */
    long count();

    @Nullable
    Root next();

    /** Returns the next root, detached if all its rows are at hand. */
    default @Nullable Root nextDetached() {
        return next();
    }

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
                return root == null ? null : new Root(out -> write(root, out), sourceOf(root), null);
            }

            @Override
            public @Nullable Root nextDetached() {
                Subtrees alone = document().detachRoot();
                if (alone == null) {
                    return next();
                }
                PendingRow root = requireNonNull(alone.parent(false).takeRoot());
                return new Root(
                        out -> write(requireNonNull(alone.parent(true).takeRoot()), out),
                        sourceOf(root),
                        out -> write(root, out));
            }

            private void write(PendingRow root, OutputSyntax out) {
                new RowWalk(out, limits, checks).write(root);
            }

            private static @Nullable String sourceOf(PendingRow root) {
                int column = root.template().sourceColumn();
                return column >= 0 && root.has(column) ? root.text(column).toString() : null;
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
