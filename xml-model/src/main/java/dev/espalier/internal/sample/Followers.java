package dev.espalier.internal.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/** The aliases of the siblings that came right after one member. */
final class Followers {
    /** Past this many a member says little about order, and their number could grow with its square. */
    private static final int MOST = 128;
    /** Bounds the bits that one member spends on {@link #met}. */
    private static final int NUMBERED_SIBLINGS = 2_048;

    private static final long[] NONE = {};

    private final QName own;
    /** Null if there were too many. It may hold a name twice, which is cheaper to put right now and then. */
    private @Nullable List<QName> names = new ArrayList<>();
    /** A bit for the number of each sibling that is already among the names. */
    private long[] met = NONE;

    Followers(QName own) {
        this.own = own;
    }

    void add(SampledMember sibling) {
        int word = sibling.number / Long.SIZE;
        long bit = 1L << sibling.number;
        if (word < met.length && (met[word] & bit) != 0) {
            return;
        }
        if (sibling.number < NUMBERED_SIBLINGS) {
            met = word < met.length ? met : Arrays.copyOf(met, word + 1);
            met[word] |= bit;
        }
        add(sibling.alias);
    }

    void add(QName alias) {
        if (names != null && !alias.equals(own)) {
            names.add(alias);
            if (names.size() > 2 * MOST) {
                dropRepeats(names);
            }
        }
    }

    void addAll(Followers other) {
        other.names().ifPresentOrElse(some -> some.forEach(this::add), this::addAny);
    }

    /** Notes that any sibling may follow. */
    void addAny() {
        names = null;
    }

    private void dropRepeats(List<QName> all) {
        List<QName> distinct = new ArrayList<>(new HashSet<>(all));
        names = distinct.size() > MOST ? null : distinct;
    }

    /** Returns the names in no order, some perhaps twice, unless any sibling may follow. */
    Optional<List<QName>> names() {
        return Optional.ofNullable(names);
    }

    /** Decides whether they are too many, and forgets the numbers of the siblings, which merging may have changed. */
    void settle() {
        if (names != null && names.size() > MOST) {
            dropRepeats(names);
        }
        met = NONE;
    }
}
