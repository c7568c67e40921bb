package dev.espalier.parse.internal.views;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The origins and gates that the tasks of a frame may open, and that its end tag shuts. */
final class Openings {
    private final List<Origin> origins = new ArrayList<>(1);
    private final List<Gate> gates = new ArrayList<>();
    private final List<Seal> seals = new ArrayList<>();

    void addOrigin(Origin origin) {
        origins.add(origin);
    }

    void addGate(Gate gate) {
        gates.add(gate);
    }

    void addSeal(Seal seal) {
        seals.add(seal);
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Origin originOf(Level level) {
        for (Origin origin : origins) {
            if (origin.level == level) {
                return origin;
            }
        }
        return null;
    }

    /** Returns the scopes of the open element. */
    List<Scope> scopes() {
        return origins.stream().map(Origin::scope).filter(Objects::nonNull).toList();
    }

    /** Ends the scopes, and returns whether that may have settled a row. */
    boolean shut(Tools tools) {
        boolean news = !seals.isEmpty();
        for (int i = 0; i < origins.size(); i++) {
            news |= origins.get(i).endScope(tools.names());
        }
        // Only now is every predicate of the element decided.
        for (int i = 0; i < seals.size(); i++) {
            seals.get(i).run();
        }
        for (int i = 0; i < origins.size(); i++) {
            origins.get(i).shut(tools.spares());
        }
        for (int i = 0; i < gates.size(); i++) {
            gates.get(i).condition = Condition.FALSE;
        }
        return news;
    }
}
