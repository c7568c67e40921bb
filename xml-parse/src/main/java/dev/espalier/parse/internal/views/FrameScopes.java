package dev.espalier.parse.internal.views;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The origins and gates that the tasks of a frame may open, and that its end tag shuts. */
final class FrameScopes {
    private final List<LevelOrigin> origins = new ArrayList<>(1);
    private final List<Gate> gates = new ArrayList<>();
    private final List<Runnable> seals = new ArrayList<>();

    void addOrigin(LevelOrigin origin) {
        origins.add(origin);
    }

    void addGate(Gate gate) {
        gates.add(gate);
    }

    void addSeal(Runnable seal) {
        seals.add(seal);
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    LevelOrigin originOf(PathLevel level) {
        for (LevelOrigin origin : origins) {
            if (origin.level == level) {
                return origin;
            }
        }
        return null;
    }

    /** Returns the scopes of the open element. */
    List<MatchScope> scopes() {
        return origins.stream().map(LevelOrigin::scope).filter(Objects::nonNull).toList();
    }

    /** Ends the scopes, and returns whether that may have settled a row. */
    boolean shut(ViewContext context) {
        boolean news = !seals.isEmpty();
        for (int i = 0; i < origins.size(); i++) {
            news |= origins.get(i).endScope(context.names());
        }
        // Only now is every predicate of the element decided.
        for (int i = 0; i < seals.size(); i++) {
            seals.get(i).run();
        }
        for (int i = 0; i < origins.size(); i++) {
            origins.get(i).shut(context.spares());
        }
        for (int i = 0; i < gates.size(); i++) {
            gates.get(i).condition = Condition.FALSE;
        }
        return news;
    }
}
