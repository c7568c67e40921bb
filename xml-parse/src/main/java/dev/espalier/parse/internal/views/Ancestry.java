package dev.espalier.parse.internal.views;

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
    private final Frame[] frames;
    private final List<Object> signature;

    private Ancestry(Trail trail) {
        IdentityHashMap<Scope, Scope> copies = new IdentityHashMap<>();
        this.frames = copy(trail.frames(), scope -> copies.computeIfAbsent(scope, Scope::frozen));
        this.signature = signature(trail);
    }

    /** Returns a copy of a trail, unless it is still undecided which paths go on below it. */
    static Optional<Ancestry> of(Trail trail) {
        return trail.top().seekers().stream().anyMatch(seeker -> seeker.condition.truth() == Condition.Truth.OPEN)
                ? Optional.empty()
                : Optional.of(new Ancestry(trail));
    }

    /** Returns frames for a trail to own. */
    Frame[] frames() {
        return copy(List.of(frames), scope -> scope);
    }

    private static Frame[] copy(List<Frame> open, UnaryOperator<Scope> scopes) {
        int depth = open.size() - 1;
        Frame[] copies = new Frame[open.size()];
        for (int i = 0; i <= depth; i++) {
            copies[i] = new Frame();
            copies[i].localName = open.get(i).localName;
            copies[i].namespace = open.get(i).namespace;
            copies[i].scopes.addAll(open.get(i).scopes.stream().map(scopes).toList());
        }
        for (Seeker seeker : open.get(depth).seekers()) {
            if (seeker.state.loops) {
                copies[depth].loop(seeker.state, scopes.apply(seeker.scope), seeker.condition.reduced(), false);
            } else {
                copies[depth].seek(seeker.state, scopes.apply(seeker.scope), seeker.condition.reduced());
            }
        }
        return copies;
    }

    /** Returns whether records below a trail would be read just as below this copy. */
    boolean isLike(Trail trail) {
        return signature.equals(signature(trail));
    }

    private static List<Object> signature(Trail trail) {
        List<Object> parts = new ArrayList<>();
        for (Frame frame : trail.frames()) {
            parts.add(List.of(frame.localName, frame.namespace, List.copyOf(frame.scopes)));
        }
        for (Seeker seeker : trail.top().seekers()) {
            parts.add(List.of(seeker.state, seeker.scope, seeker.condition.truth()));
        }
        return parts;
    }

    /** Returns the failure of records that cannot be read apart from their ancestors. It never reaches a user. */
    static DataException needed() {
        return new DataException("These records depend on what is around them.");
    }
}
