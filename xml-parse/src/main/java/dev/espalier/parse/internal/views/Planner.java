package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.paths.Route;
import dev.espalier.internal.paths.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Follows the automaton into one frame, and writes down as its tasks what every element there calls for. */
final class Planner {
    /** What the tasks of one source work with. */
    record Tools(
            NameBindings names,
            Collector collector,
            List<Backlog> backlogs,
            SpareScopes spares,
            String source,
            boolean hasDefaults) {}

    /** A state that stands for {@code //}. It may be reached in several ways, which must not match twice. */
    private record Loop(State state, Origin origin) implements Comparable<Loop> {
        @Override
        public int compareTo(Loop other) {
            return Integer.compare(state.id, other.state.id);
        }
    }

    private final Tools tools;
    private final Frame frame;
    private final List<Seeker> seekers = new ArrayList<>();
    private final List<Task> seals = new ArrayList<>();
    private final Map<Loop, List<Gate>> ways = new HashMap<>();
    private final Queue<Loop> loops = new PriorityQueue<>();
    private List<Task> tasks = new ArrayList<>();

    Planner(Tools tools, Frame frame) {
        this.tools = tools;
        this.frame = frame;
    }

    void planDocument(List<Level> rowPaths) {
        for (Level path : rowPaths) {
            Origin origin = Origin.of(new Scope(path, tools.source));
            enter(new Seeker(path.start, origin, origin), false);
        }
        finish();
    }

    /** Plans for the element at whose start tag the reader is. */
    void planElement() {
        for (Seeker seeker : frame.parent().seekers) {
            if (seeker.state().loops) {
                loop(seeker);
            }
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
                && tools.names.alwaysTakes(edge, frame.namespace, frame.parentNamespace());
    }

    private Gate trial(Edge edge, Seeker from) {
        Trial trial = new Trial(frame, edge, from.gate(), tools.names);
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
        frame.gates = State.plus(frame.gates, opened);
        return opened;
    }

    /** Plans what the paths of a level do when they start here. */
    private Origin origin(Level level) {
        Origin origin = new Origin(level, tools.source);
        frame.add(origin);
        List<Task> outer = tasks;
        tasks = new ArrayList<>();
        enter(new Seeker(level.start, origin, origin), tools.hasDefaults);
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
            tasks.add(new AttributeCapture(frame, state.attributes[i], seeker, tools.names, tools.collector));
        }
        for (Level level : state.ancestors) {
            Origin known = frame.originOf(level);
            Origin ancestor = known != null ? known : origin(level);
            tasks.add(new AncestorStart(seeker.gate(), ancestor, tools.spares));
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
            seals.add(new Seal(state.doneAtEnd, seeker));
        }
    }

    private void capture(Target target, Seeker seeker, boolean defaulted) {
        Capture capture = new Capture(frame, target, seeker, defaulted, tools.collector);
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
            int depth = level.up == Route.FROM_DOCUMENT ? 0 : frame.depth - level.up;
            ancestors[i] = depth < 0 ? null : frame.path().get(depth).originOf(level);
        }
        tasks.add(new RowStart(gate, own, ancestors, tools.backlogs.get(own.level.view), tools.collector));
    }

    private void loop(Seeker seeker) {
        Loop loop = new Loop(seeker.state(), seeker.origin());
        List<Gate> gates = ways.get(loop);
        if (gates == null) {
            ways.put(loop, new ArrayList<>(List.of(seeker.gate())));
            loops.add(loop);
        } else if (!gates.contains(seeker.gate())) {
            gates.add(seeker.gate());
        }
    }

    private void finish() {
        // A loop is entered once every way into it is known. It can only add ways to the states after it.
        while (!loops.isEmpty()) {
            Loop loop = loops.remove();
            List<Gate> gates = requireNonNull(ways.get(loop));
            Gate.Merge merge = new Gate.Merge(gates);
            Gate gate = gates.size() == 1 ? gates.get(0) : add(merge, merge.merged);
            enter(new Seeker(loop.state, loop.origin, gate), tools.hasDefaults);
        }
        frame.tasks = Task.chain(tasks);
        frame.seals = Task.chain(seals);
        frame.seek(seekers);
    }
}
