package dev.espalier.parse.internal.views;

import dev.espalier.internal.path.NodePath;
import dev.espalier.internal.path.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Follows the automaton into one frame, and writes down as its tasks what every element there calls for. */
final class FramePlanner {
    private final ViewContext context;
    private final ElementFrame frame;
    private final List<ActiveState> activeStates = new ArrayList<>();

    /** The activeStates that stand for {@code //}, in the order of their states. */
    private final List<ActiveState> loops = new ArrayList<>();

    private int enteredLoops;
    private List<Runnable> tasks = new ArrayList<>();

    FramePlanner(ViewContext context, ElementFrame frame) {
        this.context = context;
        this.frame = frame;
    }

    void planDocument() {
        for (PathLevel path : context.automaton().rowPaths) {
            LevelOrigin origin = LevelOrigin.of(new MatchScope(path, context.source()));
            enter(new ActiveState(path.start, origin, origin), false);
        }
        finish();
    }

    /** Plans for the element at whose start tag the reader is. */
    void planElement() {
        for (ActiveState active : frame.parent().activeStates) {
            if (active.state().loops) {
                loops.add(placeOf(active), active);
            }
        }
        for (ActiveState active : frame.parent().activeStates) {
            for (PathEdge edge : active.state().childEdges(frame.localName)) {
                follow(edge, active);
            }
        }
        finish();
    }

    private void follow(PathEdge edge, ActiveState from) {
        Gate gate = isSureToPass(edge, from) ? from.gate() : test(edge, from);
        enter(new ActiveState(edge.target, from.origin(), gate), edge.step.defaulted());
    }

    private boolean isSureToPass(PathEdge edge, ActiveState from) {
        // Testing a name may bind it, which only a path that gets here may do.
        return edge.checks.isEmpty()
                && edge.step.axis() == Step.Axis.CHILD
                && !frame.fitsAnyNamespace
                && !from.gate().condition.fails()
                && context.names().alwaysTakes(edge, frame.namespace, frame.parentNamespace());
    }

    private Gate test(PathEdge edge, ActiveState from) {
        StepTest test = new StepTest(frame, edge, from.gate(), context.names(), predicates(edge.checks, edge, from));
        return add(test, test.passed);
    }

    private List<UnaryOperator<Condition>> predicates(List<PathEdge.Check> checks, PathEdge edge, ActiveState from) {
        return checks.stream().map(check -> predicate(check, edge, from)).toList();
    }

    /** Returns what works out a predicate at a start tag, given on what condition the earlier ones hold. */
    private UnaryOperator<Condition> predicate(PathEdge.Check check, PathEdge edge, ActiveState from) {
        if (check.level() != null) {
            LevelOrigin path = origin(check.level());
            return earlier -> new Condition.Found(path.open(null, false));
        }
        if (check.filter() instanceof Step.Logic logic) {
            List<UnaryOperator<Condition>> operands = predicates(check.operands(), edge, from);
            return switch (logic.connective()) {
                case NOT -> earlier -> operands.get(0).apply(earlier).not();
                case AND -> earlier -> StepTest.all(operands);
                case OR -> earlier -> StepTest.any(operands);
            };
        }
        if (check.filter() instanceof Step.Position position) {
            StepTest.Counter counter =
                    edge.step.axis() == Step.Axis.CHILD ? frame.parent().counter(from, check) : null;
            return earlier ->
                    Condition.of(position.number() == (counter == null ? 1 : counter.next(earlier, frame, edge)));
        }
        return earlier -> Condition.of(
                !(check.filter() instanceof Step.Named name) || name.localName().equals(frame.localName));
    }

    private Gate add(Runnable task, Gate opened) {
        tasks.add(task);
        frame.openings().addGate(opened);
        return opened;
    }

    /** Plans what the paths of a level do when they start here. */
    private LevelOrigin origin(PathLevel level) {
        LevelOrigin origin = new LevelOrigin(level, context.source());
        frame.openings().addOrigin(origin);
        List<Runnable> outer = tasks;
        tasks = new ArrayList<>();
        enter(new ActiveState(level.start, origin, origin), context.hasDefaults());
        origin.tasks = tasks.toArray(Runnable[]::new);
        tasks = outer;
        return origin;
    }

    private void enter(ActiveState active, boolean defaulted) {
        PathState state = active.state();
        if (state.hasChildren || state.loops) {
            activeStates.add(active);
        }
        for (PathTarget target : state.targets) {
            capture(target, active, defaulted);
        }
        for (int i = 0; i < state.attributes.length && frame.depth > 0; i++) {
            tasks.add(new AttributeCapture(frame, state.attributes[i], active, context.names(), context.collector()));
        }
        for (PathLevel level : state.ancestors) {
            LevelOrigin known = frame.openings().originOf(level);
            LevelOrigin ancestor = known != null ? known : origin(level);
            tasks.add(() -> {
                if (ancestor.scope() == null && !active.gate().condition.fails()) {
                    ancestor.open(context.spares().take(level), false);
                }
            });
        }
        if (state.rows != null && frame.depth > 0) {
            row(state.rows, active.gate());
        }
        for (PathEdge edge : state.selves) {
            follow(edge, active);
        }
        if (state.descendants != null) {
            loop(active.at(state.descendants));
        }
        if (!state.doneAtStart.isEmpty()) {
            tasks.add(() -> active.seal(state.doneAtStart));
        }
        if (!state.doneAtEnd.isEmpty()) {
            frame.openings().addSeal(() -> active.seal(state.doneAtEnd));
        }
    }

    private void capture(PathTarget target, ActiveState active, boolean defaulted) {
        if (target.path().endsInName()) {
            tasks.add(() -> captureName(target, active));
            return;
        }
        ElementCapture capture = new ElementCapture(frame, target, active, defaulted, context);
        frame.captures = capture;
        if (target.needsText()) {
            frame.textTakers = capture;
        }
        if (target.nested() != null) {
            capture.nested = origin(target.nested().levels[0]);
        }
        tasks.add(capture);
    }

    private void captureName(PathTarget target, ActiveState active) {
        Condition condition = active.gate().condition;
        if (!condition.fails() && frame.depth > 0) {
            MatchCollector collector = context.collector();
            MatchCell cell = active.origin().cell(target);
            collector.offer(
                    cell,
                    collector.name(target, collector.reader.prefix(), frame.localName),
                    target.path().alternative() == null ? condition : frame.once(cell, condition));
        }
    }

    private void row(ViewTable table, Gate gate) {
        LevelOrigin own = origin(table.levels[0]);
        @Nullable LevelOrigin[] ancestors = new LevelOrigin[table.levels.length - 1];
        for (int i = 0; i < ancestors.length; i++) {
            PathLevel level = table.levels[i + 1];
            int depth = level.up == NodePath.FROM_DOCUMENT ? 0 : frame.depth - level.up;
            ancestors[i] = depth < 0 ? null : frame.ancestorAt(depth).openings().originOf(level);
        }
        tasks.add(new RowStart(gate, own, ancestors, table, frame, context));
    }

    /** Adds a loop. It may get here in several ways, which become one so that nothing matches twice. */
    @SuppressWarnings("ReferenceEquality")
    private void loop(ActiveState active) {
        int place = placeOf(active);
        for (int i = place - 1; i >= enteredLoops && loops.get(i).state() == active.state(); i--) {
            ActiveState known = loops.get(i);
            if (known.origin() == active.origin()) {
                if (known.gate() != active.gate()) {
                    Gate either = new Gate();
                    add(() -> either.condition = known.gate().condition.or(active.gate().condition), either);
                    loops.set(i, new ActiveState(known.state(), known.origin(), either));
                }
                return;
            }
        }
        loops.add(place, active);
    }

    private int placeOf(ActiveState loop) {
        int place = loops.size();
        while (place > enteredLoops && loops.get(place - 1).state().id > loop.state().id) {
            place--;
        }
        return place;
    }

    private void finish() {
        // A loop is entered once every way into it is known. It can only add ways to the states after it.
        while (enteredLoops < loops.size()) {
            enter(loops.get(enteredLoops++), context.hasDefaults());
        }
        frame.tasks = tasks.toArray(Runnable[]::new);

        frame.seek(activeStates, context.automaton().childNames);
    }
}
