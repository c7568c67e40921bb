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
    private final ElementFrame innermost;
    private final List<Object> signature;

    private Ancestry(ElementFrame top, ChildNames childNames) {
        this.childNames = childNames;
        IdentityHashMap<MatchScope, MatchScope> copies = new IdentityHashMap<>();
        this.innermost = copy(top, scope -> copies.computeIfAbsent(scope, MatchScope::frozen));
        this.signature = signature(top);
    }

    /** Returns a copy of a frame and those above, unless it is still undecided which paths go on below it. */
    static Optional<Ancestry> of(ElementFrame top, ChildNames childNames) {
        return top.activeStates.stream()
                        .anyMatch(active -> active.gate().condition.truth() == Condition.Truth.OPEN)
                ? Optional.empty()
                : Optional.of(new Ancestry(top, childNames));
    }

    /** Returns a frame for a matcher to own. */
    ElementFrame innermostFrame() {
        return copy(innermost, scope -> scope);
    }

    private ElementFrame copy(ElementFrame top, UnaryOperator<MatchScope> scopes) {
        ElementFrame copy = null;
        for (ElementFrame open : top.path()) {
            copy = new ElementFrame(copy);
            copy.isBorrowed = true;
            copy.localName = open.localName;
            copy.namespace = open.namespace;
            for (MatchScope scope : open.openings().scopes()) {
                copy.openings().addOrigin(LevelOrigin.of(scopes.apply(scope)));
            }
        }
        IdentityHashMap<LevelOrigin, LevelOrigin> origins = new IdentityHashMap<>();
        List<ActiveState> activeStates = new ArrayList<>();
        for (ActiveState active : liveStates(top)) {
            LevelOrigin origin = origins.computeIfAbsent(
                    active.origin(), original -> LevelOrigin.of(scopes.apply(requireNonNull(original.scope()))));
            activeStates.add(new ActiveState(active.state(), origin, origin));
        }
        requireNonNull(copy).seek(activeStates, childNames);
        return copy;
    }

    private static List<ActiveState> liveStates(ElementFrame frame) {
        return frame.activeStates.stream()
                .filter(active -> !active.gate().condition.fails())
                .toList();
    }

    /** Returns whether records below a frame would be read just as below this copy. */
    boolean isLike(ElementFrame top) {
        return signature.equals(signature(top));
    }

    private static List<Object> signature(ElementFrame top) {
        List<Object> parts = new ArrayList<>();
        for (ElementFrame frame : top.path()) {
            parts.add(List.of(frame.localName, frame.namespace, frame.openings().scopes()));
        }
        for (ActiveState active : liveStates(top)) {
            parts.add(List.of(
                    active.state(),
                    requireNonNull(active.origin().scope()),
                    active.gate().condition.truth()));
        }
        return parts;
    }

    /** Returns the failure of records that cannot be read apart from their ancestors. It never reaches a user. */
    static DataException needed() {
        return new DataException("These records depend on what is around them.");
    }
}
