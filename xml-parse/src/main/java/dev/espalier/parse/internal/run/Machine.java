package dev.espalier.parse.internal.run;

/** Turns the events of one source into rows, a little at a time so that callers can pull. */
public interface Machine extends AutoCloseable {
    /** Reads on, at least until a batch is ready, and returns false once the source has ended. */
    boolean advance();

    /** Returns whether other threads are reading for it already. */
    default boolean readsAhead() {
        return false;
    }

    /** Returns whether the source had no document in it. */
    boolean foundNothing();

    /** Frees what the machine holds besides the reader, whether or not it has finished. */
    @Override
    default void close() {}
}
