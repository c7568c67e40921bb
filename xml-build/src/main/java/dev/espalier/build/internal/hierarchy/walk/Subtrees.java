package dev.espalier.build.internal.hierarchy.walk;

/** Neighbouring child rows with all the rows below them, which any one thread can write. */
@FunctionalInterface
public interface Subtrees {
    /**
     * Returns a row whose children they are.
     *
     * @param named whether rows can be described, which only the thread that reads their source may do
     */
    PendingRow parent(boolean named);
}
