package dev.espalier.internal.graph;

/**
 * How often a child occurs in its parent, through all the compositors around it.
 *
 * @param min the fewest in any valid parent of a variant that has the child; 0 in a choice
 * @param max the most, or {@link #UNBOUNDED}
 * @param band repeating neighbours with the same band, other than 0, may alternate, as in a repeating choice
 */
public record Occurs(int min, int max, int band) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;
    public static final Occurs ONCE = new Occurs(1, 1, 0);
    public static final Occurs OPTIONAL = new Occurs(0, 1, 0);
    public static final Occurs ANY = new Occurs(0, UNBOUNDED, 0);

    public boolean repeats() {
        return max > 1;
    }
}
