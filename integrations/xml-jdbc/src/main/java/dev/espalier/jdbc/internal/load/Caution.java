package dev.espalier.jdbc.internal.load;

import java.util.HashSet;
import java.util.Set;

/**
 * The slow measures that a load takes. It starts with none, and begins anew with one more when the rows call for that.
 *
 * @param measuresDecimals whether the sources are read beforehand, for the digits that decimal columns need
 * @param splitGroups those whose tables may only have as many columns as surely fit in a row
 * @param isolatesSources whether each source is written by itself, so that what the database refuses is its failure
 * @param isLast whether beginning anew is impossible
 */
public record Caution(boolean measuresDecimals, Set<String> splitGroups, boolean isolatesSources, boolean isLast) {
    public static final Caution NONE = new Caution(false, Set.of(), false, false);
    public static final Caution LAST = new Caution(false, Set.of(), true, true);

    /** Ends an attempt, to be followed by a more cautious one. */
    public static final class Restart extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final transient Caution next;

        private Restart(Caution next) {
            super(null, null, true, false);
            this.next = next;
        }

        public Caution next() {
            return next;
        }
    }

    public Caution measuringDecimals() {
        return new Caution(true, splitGroups, isolatesSources, isLast);
    }

    Caution splitting(String group) {
        Set<String> groups = new HashSet<>(splitGroups);
        groups.add(group);
        return new Caution(measuresDecimals, groups, isolatesSources, isLast);
    }

    Caution isolatingSources() {
        return new Caution(measuresDecimals, splitGroups, true, isLast);
    }

    /** Ends this attempt if the next one would be another. */
    void restartWith(Caution next) {
        if (!isLast && !equals(next)) {
            throw new Restart(next);
        }
    }
}
