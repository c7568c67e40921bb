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

    private Ancestry(Frame[] open, int depth) {
        IdentityHashMap<Scope, Scope> copies = new IdentityHashMap<>();
        this.frames = copy(open, depth, scope -> copies.computeIfAbsent(scope, Scope::frozen));
        this.signature = signature(open, depth);
    }

    /** Returns a copy of the frames down to a depth, unless it is still undecided which paths go on below them. */
    static Optional<Ancestry> of(Frame[] open, int depth) {
        return open[depth].seekers().stream().anyMatch(seeker -> seeker.condition.truth() == Condition.Truth.OPEN)
                ? Optional.empty()
                : Optional.of(new Ancestry(open, depth));
    }

    /** Returns frames for a matcher to own. */
    Frame[] frames() {
        return copy(frames, frames.length - 1, scope -> scope);
    }

    private static Frame[] copy(Frame[] open, int depth, UnaryOperator<Scope> scopes) {
        Frame[] copies = new Frame[depth + 1];
        for (int i = 0; i <= depth; i++) {
            copies[i] = new Frame();
            copies[i].localName = open[i].localName;
            copies[i].namespace = open[i].namespace;
            copies[i].scopes.addAll(open[i].scopes.stream().map(scopes).toList());
        }
        for (Seeker seeker : open[depth].seekers()) {
            if (seeker.state.loops) {
                copies[depth].loop(seeker.state, scopes.apply(seeker.scope), seeker.condition.reduced(), false);
            } else {
                copies[depth].seek(seeker.state, scopes.apply(seeker.scope), seeker.condition.reduced());
            }
        }
        return copies;
    }

    /** Returns whether records below some frames would be read just as below these. */
    boolean isLike(Frame[] open, int depth) {
        return signature.equals(signature(open, depth));
    }

    private static List<Object> signature(Frame[] open, int depth) {
        List<Object> parts = new ArrayList<>();
        for (int i = 0; i <= depth; i++) {
            parts.add(List.of(open[i].localName, open[i].namespace, List.copyOf(open[i].scopes)));
        }
        for (Seeker seeker : open[depth].seekers()) {
            parts.add(List.of(seeker.state, seeker.scope, seeker.condition.truth()));
        }
        return parts;
    }

    /** Returns the failure of records that cannot be read apart from their ancestors. It never reaches a user. */
    static DataException needed() {
        return new DataException("These records depend on what is around them.");
    }
}
