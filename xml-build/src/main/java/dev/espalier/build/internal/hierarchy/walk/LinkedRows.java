package dev.espalier.build.internal.hierarchy.walk;

/** The rows of one build, linked to their parents. */
public interface LinkedRows extends AutoCloseable {
    /** Returns the number of root rows, which some feeds know only at their end. */
    long rootCount();

    /** Returns the imaginary row whose children are the root rows. */
    PendingRow document();

    /** Checks, after the last root, that no row is left. */
    void finish();

    @Override
    void close();
}
