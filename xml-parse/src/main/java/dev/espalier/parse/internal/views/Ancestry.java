package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.DataException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A copy of the open elements of a matcher, below which another matcher can read records on another thread. It lends
 * the values that rows have already rested on, which can no longer change, and takes no new match.
 */
final class Ancestry {
    private final ChildNames childNames;
    private final Frame innermost;
    private final List<Object> signature;

    private Ancestry(Frame top, ChildNames childNames) {
        this.childNames = childNames;
        IdentityHashMap<Scope, Scope> copies = new IdentityHashMap<>();
        this.innermost = copy(top, scope -> copies.computeIfAbsent(scope, Scope::frozen));
        this.signature = signature(top);
    }

    /** Returns a copy of a frame and those above, unless it is still undecided which paths go on below it. */
    static Optional<Ancestry> of(Frame top, ChildNames childNames) {
        return top.seekers.stream().anyMatch(seeker -> seeker.gate().condition.truth() == Condition.Truth.OPEN)
                ? Optional.empty()
                : Optional.of(new Ancestry(top, childNames));
    }

    /** Returns a frame for a matcher to own. */
    Frame innermostFrame() {
        return copy(innermost, scope -> scope);
    }

    private Frame copy(Frame top, UnaryOperator<Scope> scopes) {
        Frame copy = null;
        for (Frame open : top.path()) {
            copy = new Frame(copy);
            copy.isBorrowed = true;
            copy.localName = open.localName;
            copy.namespace = open.namespace;
            for (Scope scope : open.openings().scopes()) {
                copy.openings().addOrigin(Origin.of(scopes.apply(scope)));
            }
        }
        IdentityHashMap<Origin, Origin> origins = new IdentityHashMap<>();
        List<Seeker> seekers = new ArrayList<>();
        for (Seeker seeker : liveSeekers(top)) {
            Origin origin = origins.computeIfAbsent(
                    seeker.origin(), original -> Origin.of(scopes.apply(requireNonNull(original.scope()))));
            seekers.add(new Seeker(seeker.state(), origin, origin));
        }
        requireNonNull(copy).seek(seekers, childNames);
        return copy;
    }

    private static List<Seeker> liveSeekers(Frame frame) {
        return frame.seekers.stream()
                .filter(seeker -> !seeker.gate().condition.fails())
                .toList();
    }

    /** Returns whether records below a frame would be read just as below this copy. */
    boolean isLike(Frame top) {
        return signature.equals(signature(top));
    }

    private static List<Object> signature(Frame top) {
        List<Object> parts = new ArrayList<>();
        for (Frame frame : top.path()) {
            parts.add(List.of(frame.localName, frame.namespace, frame.openings().scopes()));
        }
        for (Seeker seeker : liveSeekers(top)) {
            parts.add(List.of(
                    seeker.state(),
                    requireNonNull(seeker.origin().scope()),
                    seeker.gate().condition.truth()));
        }
        return parts;
    }

    /** Returns the failure of records that cannot be read apart from their ancestors. It never reaches a user. */
    static DataException needed() {
        return new DataException("These records depend on what is around them.");
    }
}
