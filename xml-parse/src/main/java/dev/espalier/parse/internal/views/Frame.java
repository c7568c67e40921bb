package dev.espalier.parse.internal.views;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open element that some path has an interest in. Reused from element to element. */
final class Frame {
    /** Targets that can get no more matches once it is applied, if the condition holds by then. */
    record Seal(List<Target> targets, Scope scope, Condition condition) {
        void apply() {
            for (int i = 0; i < targets.size() && condition.holds(); i++) {
                scope.cell(targets.get(i)).sealed = true;
            }
        }
    }

    String localName = "";
    String namespace = "";

    /** The states that look at the element's children. */
    Seeker[] seekers = new Seeker[2];

    int seekerCount;

    /** Those of the seekers that stand for {@code //}, in the order of their states. */
    Seeker[] loops = new Seeker[1];

    int loopCount;

    final List<Scope> scopes = new ArrayList<>();

    final List<Seal> seals = new ArrayList<>();

    /** How many of the collector's open matches belong to the elements above. */
    int matchesAbove;

    /** Whether it has loops, scopes or seals, which most elements do not. */
    boolean isBusy;

    /** The scope of an element that turned out to be no row's ancestor. Below {@code //}, most do. */
    private @Nullable Scope spare;

    List<Seeker> seekers() {
        return Arrays.asList(seekers).subList(0, seekerCount);
    }

    Seeker seek(State state, Scope scope, Condition condition) {
        if (seekerCount == seekers.length) {
            seekers = Arrays.copyOf(seekers, seekerCount * 2);
        }
        if (seekers[seekerCount] == null) {
            seekers[seekerCount] = new Seeker();
        }
        return seekers[seekerCount++].set(state, scope, condition);
    }

    /** Ends its scopes and loops, and returns whether that may have settled a row. */
    boolean close(NameBindings names) {
        boolean news = !seals.isEmpty();
        for (int i = 0; i < scopes.size(); i++) {
            Scope scope = scopes.get(i);
            scope.open = false;
            news |= scope.level.use != Level.Use.NESTED_ROW;
            if (scope.wanted || scope.level.use == Level.Use.PREDICATE) {
                names.confirm(scope.level);
            }
        }
        for (int i = 0; i < scopes.size(); i++) {
            Scope scope = scopes.get(i);
            if (scope.level.isAwaited()) {
                scope.recheck();
            }
            if (scope.level.use == Level.Use.ANCESTOR && !scope.wanted) {
                spare = scope;
            }
        }
        for (int i = 0; i < seals.size(); i++) {
            seals.get(i).apply();
        }
        scopes.clear();
        seals.clear();
        loopCount = 0;
        isBusy = false;
        return news;
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Scope takeSpare(Level level) {
        Scope scope = spare;
        spare = null;
        return scope != null && scope.level == level ? scope : null;
    }

    /** Adds a state that loops. It may get here in several ways, which become one so that nothing matches twice. */
    @SuppressWarnings("ReferenceEquality")
    void loop(State state, Scope scope, Condition condition, boolean mayBeKnown) {
        int index = loopCount;
        while (index > 0 && loops[index - 1].state.id > state.id) {
            index--;
        }
        for (int i = index - 1; mayBeKnown && i >= 0 && loops[i].state == state; i--) {
            Seeker known = loops[i];
            if (known.scope == scope) {
                known.condition = known.condition.or(condition);
                return;
            }
        }
        isBusy = true;
        if (loopCount == loops.length) {
            loops = Arrays.copyOf(loops, loopCount * 2);
        }
        for (int i = loopCount++; i > index; i--) {
            loops[i] = loops[i - 1];
        }
        loops[index] = seek(state, scope, condition);
    }

    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Scope scopeOf(Level level) {
        for (int i = 0; i < scopes.size(); i++) {
            if (scopes.get(i).level == level) {
                return scopes.get(i);
            }
        }
        return null;
    }
}
