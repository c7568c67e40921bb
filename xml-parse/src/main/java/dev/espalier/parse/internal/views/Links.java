package dev.espalier.parse.internal.views;

/**
 * How a cell refers to rows of another table: by the number of the first, and how many there are. Rows are numbered from
 * 0 again for each outermost row, so that those of a chunk need no rebasing.
 */
public final class Links {
    private Links() {}

    static long of(int first, int count) {
        return (long) count << Integer.SIZE | first;
    }

    public static int first(long link) {
        return (int) link;
    }

    public static int count(long link) {
        return (int) (link >> Integer.SIZE);
    }
}
