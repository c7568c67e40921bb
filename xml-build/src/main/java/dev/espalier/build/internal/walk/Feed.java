package dev.espalier.build.internal.walk;

/** The rows of one build, linked to their parents. */
public interface Feed extends AutoCloseable {
    long rootCount();

    /** Returns the imaginary row whose children are the root rows. */
    OpenRow document();

    /** Checks, after the last root, that no row is left. */
    void finish();

    @Override
    void close();
}
