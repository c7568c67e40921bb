package dev.espalier.parse.internal.views;

import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the automaton into one frame, and writes down as its tasks what every element there calls for. */
final class Planner {
    private final Tools tools;
    private final Frame frame;
    private final List<Seeker> seekers = new ArrayList<>();

    /** The seekers that stand for {@code //}, in the order of their states. */
    private final List<Seeker> loops = new ArrayList<>();

    private int enteredLoops;
    private List<Task> tasks = new ArrayList<>();

    Planner(Tools tools, Frame frame) {
        this.tools = tools;
        this.frame = frame;
    }

    void planDocument() {
        for (Level path : tools.automaton().rowPaths) {
            Origin origin = Origin.of(new Scope(path, tools.source()));
            enter(new Seeker(path.start, origin, origin), false);
        }
        finish();
    }

    /** Plans for the element at whose start tag the reader is. */
    void planElement() {
        for (Seeker seeker : frame.parent().seekers) {
            if (seeker.state().loops) {
                loops.add(placeOf(seeker), seeker);
            }
        }
        for (Seeker seeker : frame.parent().seekers) {
            for (Edge edge : seeker.state().childEdges(frame.localName)) {
                follow(edge, seeker);
            }
        }
        finish();
    }

    private void follow(Edge edge, Seeker from) {
        Gate gate = isSureToPass(edge, from) ? from.gate() : trial(edge, from);
        enter(new Seeker(edge.target, from.origin(), gate), edge.step.defaulted());
    }

    private boolean isSureToPass(Edge edge, Seeker from) {
        // Testing a name may bind it, which only a path that gets here may do.
        return edge.checks.length == 0
                && edge.step.axis() == Step.Axis.CHILD
                && !frame.fitsAnyNamespace
                && !from.gate().condition.fails()
                && tools.names().alwaysTakes(edge, frame.namespace, frame.parentNamespace());
    }

    private Gate trial(Edge edge, Seeker from) {
        Trial trial = new Trial(frame, edge, from.gate(), tools.names());
        for (int i = 0; i < edge.checks.length; i++) {
            Edge.Check check = edge.checks[i];
            if (check.level() != null) {
                trial.paths[i] = origin(check.level());
            } else if (check.counter() >= 0 && edge.step.axis() == Step.Axis.CHILD) {
                trial.counters[i] = frame.parent().counter(from, check);
            }
        }
        return add(trial, trial.passed);
    }

    private Gate add(Task task, Gate opened) {
        tasks.add(task);
        frame.openings().addGate(opened);
        return opened;
    }

    /** Plans what the paths of a level do when they start here. */
    private Origin origin(Level level) {
        Origin origin = new Origin(level, tools.source());
        frame.openings().addOrigin(origin);
        List<Task> outer = tasks;
        tasks = new ArrayList<>();
        enter(new Seeker(level.start, origin, origin), tools.hasDefaults());
        origin.tasks = Task.chain(tasks);
        tasks = outer;
        return origin;
    }

    private void enter(Seeker seeker, boolean defaulted) {
        State state = seeker.state();
        if (state.hasChildren || state.loops) {
            seekers.add(seeker);
        }
        for (Target target : state.targets) {
            capture(target, seeker, defaulted);
        }
        for (int i = 0; i < state.attributes.length && frame.depth > 0; i++) {
            tasks.add(new AttributeCapture(frame, state.attributes[i], seeker, tools.names(), tools.collector()));
        }
        for (Level level : state.ancestors) {
            Origin known = frame.openings().originOf(level);
            Origin ancestor = known != null ? known : origin(level);
            tasks.add(new AncestorStart(seeker.gate(), ancestor, tools.spares()));
        }
        if (state.rows != null && frame.depth > 0) {
            row(state.rows, seeker.gate());
        }
        for (Edge edge : state.selves) {
            follow(edge, seeker);
        }
        if (state.descendants != null) {
            loop(seeker.at(state.descendants));
        }
        if (!state.doneAtStart.isEmpty()) {
            tasks.add(new Seal(state.doneAtStart, seeker));
        }
        if (!state.doneAtEnd.isEmpty()) {
            frame.openings().addSeal(new Seal(state.doneAtEnd, seeker));
        }
    }

    private void capture(Target target, Seeker seeker, boolean defaulted) {
        Capture capture = new Capture(frame, target, seeker, defaulted, tools);
        frame.captures = capture;
        if (target.needsText()) {
            frame.textTakers = capture;
        }
        if (target.nested() != null) {
            capture.nested = origin(target.nested().levels[0]);
        }
        tasks.add(capture);
    }

    private void row(Table table, Gate gate) {
        Origin own = origin(table.levels[0]);
        @Nullable Origin[] ancestors = new Origin[table.levels.length - 1];
        for (int i = 0; i < ancestors.length; i++) {
            Level level = table.levels[i + 1];
            int depth = level.up == NodePath.FROM_DOCUMENT ? 0 : frame.depth - level.up;
            ancestors[i] = depth < 0 ? null : frame.ancestorAt(depth).openings().originOf(level);
        }
        Backlog backlog = tools.backlogs().get(own.level.view);
        tasks.add(new RowStart(gate, own, ancestors, table.nests, backlog, tools.collector()));
    }

    /** Adds a loop. It may get here in several ways, which become one so that nothing matches twice. */
    @SuppressWarnings("ReferenceEquality")
    private void loop(Seeker seeker) {
        int place = placeOf(seeker);
        for (int i = place - 1; i >= enteredLoops && loops.get(i).state() == seeker.state(); i--) {
            Seeker known = loops.get(i);
            if (known.origin() == seeker.origin()) {
                if (known.gate() != seeker.gate()) {
                    Gate.Either either = new Gate.Either(known.gate(), seeker.gate());
                    loops.set(i, new Seeker(known.state(), known.origin(), add(either, either.gate)));
                }
                return;
            }
        }
        loops.add(place, seeker);
    }

    private int placeOf(Seeker loop) {
        int place = loops.size();
        while (place > enteredLoops && loops.get(place - 1).state().id > loop.state().id) {
            place--;
        }
        return place;
    }

    private void finish() {
        // A loop is entered once every way into it is known. It can only add ways to the states after it.
        while (enteredLoops < loops.size()) {
            enter(loops.get(enteredLoops++), tools.hasDefaults());
        }
        frame.tasks = Task.chain(tasks);

        frame.seek(seekers, tools.automaton().childNames);
    }
}
